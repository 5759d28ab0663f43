package dev.wavesmith.intel.emulator.state;

import dev.wavesmith.run.fault.Fault;
import dev.wavesmith.run.image.Image;
import dev.wavesmith.run.image.Sampler;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The heap that describes a launch's images and samplers. A kernel names one by its offset, or by
 * an entry of a table that holds that. */
public final class SurfaceStates {
    /** The offset of the state that describes scratch memory. */
    public static final int SCRATCH = 0x1234_0;

    /** Where the table of samplers is. */
    public static final int SAMPLER_TABLE = 0x5_6780;

    private static final int STATE_BYTES = 64;

    private final List<Object> states = new ArrayList<>();
    private final Map<Integer, Image> images = new HashMap<>();
    private final Map<Integer, Sampler> samplers = new HashMap<>();

    /** States are aligned, and the hardware ignores the bits below that. */
    public static boolean isScratch(int offset) {
        return (offset & -STATE_BYTES) == SCRATCH;
    }

    public void bind(int entry, Image image) {
        images.put(entry, image);
    }

    public void bind(int entry, Sampler sampler) {
        samplers.put(entry, sampler);
    }

    public Image image(int entry) {
        return bound(images, entry, "image");
    }

    public Sampler sampler(int entry) {
        return bound(samplers, entry, "sampler");
    }

    private static <T> T bound(Map<Integer, T> table, int entry, String what) {
        T found = table.get(entry);
        if (found == null) {
            throw new Fault(Fault.Kind.OUT_OF_BOUNDS, "there is no " + what + " at entry " + entry + " of its table");
        }
        return found;
    }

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
