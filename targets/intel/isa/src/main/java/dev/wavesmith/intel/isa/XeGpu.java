package dev.wavesmith.intel.isa;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The GPUs with Xe2 cores. They run the same code, but a runtime loads only a file that names its own product. */
public enum XeGpu {
    BMG("Intel Arc B-series (Battlemage)", 1274),
    LNL("Intel Core Ultra 200V (Lunar Lake)", 1275);

    /** The runtime's number for the Xe2 core. */
    public static final int CORE_FAMILY = 0xc09;

    public static final int REGISTER_BYTES = 64;
    public static final int REGISTERS = 128;
    public static final int CHANNELS = 32;
    /** The flag registers, of 32 bits each. */
    public static final int FLAGS = 4;
    /** The scoreboard's tokens; a thread with 256 registers has twice as many. */
    public static final int TOKENS = 16;

    /** The entries of a binding table; higher numbers have meanings of their own. */
    public static final int BINDINGS = 240;

    /** The samplers that a message's descriptor can name. */
    public static final int SAMPLERS = 16;

    public static final int MAXIMUM_GROUP_SIZE = 1024;
    public static final int LOCAL_BYTES = 128 * 1024;
    /** The most scratch memory of one thread. */
    public static final int SCRATCH_BYTES = 256 * 1024;

    private final String description;
    private final int productFamily;

    XeGpu(String description, int productFamily) {
        this.description = description;
        this.productFamily = productFamily;
    }

    public static @Nullable XeGpu named(String name) {
        for (XeGpu gpu : values()) {
            if (gpu.toString().equals(name)) {
                return gpu;
            }
        }
        return null;
    }

    public String description() {
        return description;
    }

    public int productFamily() {
        return productFamily;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
