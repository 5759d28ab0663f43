package dev.wavesmith.amdgpu.emulator.state;

import dev.wavesmith.run.fault.Fault;
import org.jspecify.annotations.Nullable;

/**
 * The loads into a work-group's LDS that no wait has covered yet. The emulator carries them out at once, so this reports
 * an access that could have come first on hardware, by the wave that loads or by another.
 */
public final class LocalTransfers {
    private final int dwords;

    /** By dword: the wave whose load writes it, and the number of that load. Most kernels have none. */
    private @Nullable Progress[] writers = {};

    private long[] numbers = {};

    /** How many of a wave's loads into LDS have been issued, and how many are known to be done. */
    public static final class Progress {
        private long issued;
        private long done;

        public void issue() {
            issued++;
        }

        public void completeOne() {
            done++;
        }
    }

    public LocalTransfers(int bytes) {
        dwords = Math.ceilDiv(bytes, Integer.BYTES);
    }

    /** Notes bytes that the load which the wave has just issued writes. */
    public void begin(Progress wave, long address, int size) {
        if (writers.length == 0) {
            writers = new Progress[dwords];
            numbers = new long[dwords];
        }
        for (long dword = address / Integer.BYTES; dword * Integer.BYTES < address + size; dword++) {
            writers[(int) dword] = wave;
            numbers[(int) dword] = wave.issued;
        }
    }

    public void check(long address, int size) {
        for (long dword = Math.max(address, 0) / Integer.BYTES;
                dword < writers.length && dword * Integer.BYTES < address + size;
                dword++) {
            if (writers[(int) dword] instanceof Progress wave && numbers[(int) dword] > wave.done) {
                throw new Fault(
                        Fault.Kind.MISSING_WAIT,
                        "local address " + address
                                + " is used while a load may still write it; a wait for vmcnt is missing");
            }
        }
    }
}
