package dev.wavesmith.amdgpu.compiler.interlock;

import static dev.wavesmith.amdgpu.compiler.interlock.PendingOperations.NO_WAIT;

import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Gpu;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.WaitCounter;
import dev.wavesmith.amdgpu.isa.WaitCounts;
import java.util.Arrays;
import java.util.List;

/**
 * A GPU's wait counters, numbered from 0: which of them counts each kind of operation, and the instructions that wait on
 * them. A wait is an array with a count for each counter, or {@link PendingOperations#NO_WAIT}.
 */
public final class WaitCounters {
    /** What RDNA 4 counts apart. Earlier GPUs count several kinds together. */
    public enum Kind {
        LOAD(WaitCounter.VM, GpuOpcode.S_WAIT_LOADCNT, 63),
        EXPORT(WaitCounter.EXP, GpuOpcode.S_WAIT_EXPCNT, 7),
        LDS(WaitCounter.LGKM, GpuOpcode.S_WAIT_DSCNT, 63),
        STORE(WaitCounter.VS, GpuOpcode.S_WAIT_STORECNT, 63),
        SAMPLE(WaitCounter.VM, GpuOpcode.S_WAIT_SAMPLECNT, 63),
        RAY(WaitCounter.VM, GpuOpcode.S_WAIT_BVHCNT, 7),
        SCALAR(WaitCounter.LGKM, GpuOpcode.S_WAIT_KMCNT, 31);

        private final WaitCounter sharedCounter;
        private final GpuOpcode ownWait;
        private final int ownLimit;

        Kind(WaitCounter sharedCounter, GpuOpcode ownWait, int ownLimit) {
            this.sharedCounter = sharedCounter;
            this.ownWait = ownWait;
            this.ownLimit = ownLimit;
        }
    }

    private static final List<Kind> KINDS = List.of(Kind.values());
    /** Where a combined wait has its count of loads or stores; that of LDS accesses is below. */
    private static final int VECTOR_COUNT_SHIFT = 8;

    private final Gpu gpu;
    private final boolean areSplit;
    private final boolean countsStoresApart;

    public WaitCounters(Target target) {
        gpu = target.gpu();
        areSplit = target.has(Feature.SPLIT_WAIT_COUNTERS);
        countsStoresApart = target.has(Feature.STORE_COUNTER);
    }

    public int size() {
        return areSplit ? KINDS.size() : WaitCounter.values().length;
    }

    /** The first kinds are in the order of the counters that older GPUs share. */
    @SuppressWarnings("EnumOrdinal")
    public int of(Kind kind) {
        if (areSplit) {
            return kind.ordinal();
        }
        return (kind == Kind.STORE && !countsStoresApart ? WaitCounter.VM : kind.sharedCounter).ordinal();
    }

    /** The greatest count that a wait can name, which waits for nothing. */
    int limit(int counter) {
        return areSplit
                ? KINDS.get(counter).ownLimit
                : KINDS.get(counter).sharedCounter.limit(gpu);
    }

    /** If the instruction is a wait, adds it to {@code wait} and returns true. */
    public boolean read(MachineInstruction instruction, int[] wait) {
        GpuOpcode opcode = instruction.opcode();
        if (instruction.operandCount() == 0
                || !(instruction.operand(instruction.operandCount() - 1) instanceof Bits operand)) {
            return false;
        }
        int bits = (int) operand.value() & 0xffff;
        if (opcode == GpuOpcode.S_WAITCNT) {
            WaitCounts counts = WaitCounts.unpack(bits, gpu);
            lowerShared(wait, WaitCounter.VM, counts.vm());
            lowerShared(wait, WaitCounter.EXP, counts.exp());
            lowerShared(wait, WaitCounter.LGKM, counts.lgkm());
            return true;
        } else if (opcode == GpuOpcode.S_WAITCNT_VSCNT && instruction.operand(0).equals(Registers.NULL)) {
            lowerShared(wait, WaitCounter.VS, bits);
            return true;
        } else if (opcode == GpuOpcode.S_WAIT_LOADCNT_DSCNT || opcode == GpuOpcode.S_WAIT_STORECNT_DSCNT) {
            lower(wait, opcode == GpuOpcode.S_WAIT_LOADCNT_DSCNT ? Kind.LOAD : Kind.STORE, bits >> VECTOR_COUNT_SHIFT);
            lower(wait, Kind.LDS, bits & Kind.LDS.ownLimit);
            return true;
        }
        for (Kind kind : KINDS) {
            if (kind.ownWait == opcode) {
                lower(wait, kind, bits);
                return true;
            }
        }
        return false;
    }

    private void lowerShared(int[] wait, WaitCounter shared, int count) {
        for (Kind kind : KINDS) {
            if (kind.sharedCounter == shared) {
                lower(wait, kind, count);
            }
        }
    }

    private void lower(int[] wait, Kind kind, int count) {
        int counter = of(kind);
        if (count < limit(counter)) {
            wait[counter] = Math.min(wait[counter], count);
        }
    }

    /** Appends the fewest instructions that make up a wait, and clears it. */
    void write(int[] wait, List<MachineInstruction> out) {
        if (areSplit) {
            writeSplit(wait, out);
        } else {
            WaitCounts counts = new WaitCounts(wait[of(Kind.LOAD)], wait[of(Kind.EXPORT)], wait[of(Kind.LDS)]);
            if (Math.min(counts.vm(), Math.min(counts.exp(), counts.lgkm())) != NO_WAIT) {
                out.add(new MachineInstruction(GpuOpcode.S_WAITCNT, Bits.of(counts.pack(gpu))));
            }
            if (countsStoresApart && wait[of(Kind.STORE)] != NO_WAIT) {
                out.add(new MachineInstruction(
                        GpuOpcode.S_WAITCNT_VSCNT, Registers.NULL, Bits.of(wait[of(Kind.STORE)])));
            }
        }
        Arrays.fill(wait, NO_WAIT);
    }

    private void writeSplit(int[] wait, List<MachineInstruction> out) {
        int lds = of(Kind.LDS);
        boolean hasLoads = wait[of(Kind.LOAD)] != NO_WAIT;
        int vector = of(hasLoads ? Kind.LOAD : Kind.STORE);
        if (wait[lds] != NO_WAIT && wait[vector] != NO_WAIT) {
            GpuOpcode combined = hasLoads ? GpuOpcode.S_WAIT_LOADCNT_DSCNT : GpuOpcode.S_WAIT_STORECNT_DSCNT;
            out.add(new MachineInstruction(combined, Bits.of((wait[vector] << VECTOR_COUNT_SHIFT) | wait[lds])));
            wait[lds] = NO_WAIT;
            wait[vector] = NO_WAIT;
        }
        for (Kind kind : KINDS) {
            if (wait[of(kind)] != NO_WAIT) {
                out.add(new MachineInstruction(kind.ownWait, Bits.of(wait[of(kind)])));
            }
        }
    }
}
