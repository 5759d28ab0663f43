package dev.wavesmith.intel.emulator.state;

import dev.wavesmith.run.fault.Fault;
import java.util.ArrayList;
import java.util.List;

/** The heap that describes a launch's images and samplers. A kernel names one by its offset. */
public final class SurfaceStates {
    /** The offset of the state that describes scratch memory. */
    public static final int SCRATCH = 0x1234_0;

    private static final int STATE_BYTES = 64;

    private final List<Object> states = new ArrayList<>();

    public int add(Object imageOrSampler) {
        states.add(imageOrSampler);
        return states.size() * STATE_BYTES;
    }

    public <T> T get(int offset, Class<T> kind, String what) {
        int index = offset / STATE_BYTES - 1;
        if (offset % STATE_BYTES != 0 || index < 0 || index >= states.size() || !kind.isInstance(states.get(index))) {
            throw new Fault(Fault.Kind.OUT_OF_BOUNDS, "there is no " + what + " at 0x" + Integer.toHexString(offset));
        }
        return kind.cast(states.get(index));
    }
}
