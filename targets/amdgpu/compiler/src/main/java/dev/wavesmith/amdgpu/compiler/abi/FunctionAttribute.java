package dev.wavesmith.amdgpu.compiler.abi;

import dev.wavesmith.base.CompileException;
import dev.wavesmith.ir.Function;
import org.jspecify.annotations.Nullable;

/** The string attributes of a function whose values the back end goes by. Only this class parses them. */
public enum FunctionAttribute {
    GROUP_SIZE("amdgpu-flat-work-group-size"),
    GROUP_COUNTS("amdgpu-max-num-workgroups"),
    WAVES("amdgpu-waves-per-eu"),
    VGPRS("amdgpu-num-vgpr"),
    SGPRS("amdgpu-num-sgpr"),
    AGPRS("amdgpu-agpr-alloc"),
    IMPLICIT_ARGUMENT_BYTES("amdgpu-implicitarg-num-bytes"),
    /** What the program, or an earlier run of LLVM's LDS lowering, has set aside from address 0. */
    LDS_BYTES("amdgpu-lds-size"),
    GDS_BYTES("amdgpu-gds-size"),
    /** The upper half of every pointer in the 32-bit constant address space. */
    CONSTANT_HIGH_BITS("amdgpu-32bit-address-high-bits"),
    /** The upper half of the address of PAL's global table. */
    GLOBAL_TABLE_HIGH_BITS("amdgpu-git-ptr-high"),
    IEEE("amdgpu-ieee"),
    DX10_CLAMP("amdgpu-dx10-clamp"),
    UNSAFE_FLOAT_ATOMICS("amdgpu-unsafe-fp-atomics"),
    COLOR_EXPORT("amdgpu-color-export"),
    DEPTH_EXPORT("amdgpu-depth-export"),
    /** With this the driver asks for registers for a pixel shader's inputs that it may enable later. */
    LAID_OUT_PIXEL_INPUTS("InitialPSInputAddr"),
    ENABLED_PIXEL_INPUTS("wavesmith-ps-input-enable");

    private static final int DIMENSIONS = 3;

    /** A value of the form {@code "MIN[,MAX]"}. */
    record Bounds(int min, int max) {
        boolean liesWithin(int low, int high) {
            return low <= min && min <= max && max <= high;
        }
    }

    private final String key;

    FunctionAttribute(String key) {
        this.key = key;
    }

    String key() {
        return key;
    }

    boolean isStated(Function function) {
        return function.attributes().has(key);
    }

    public boolean flag(Function function, boolean otherwise) {
        String text = function.attributes().value(key);
        return (text == null || text.isEmpty()) ? otherwise : text.equals("true");
    }

    /** A request that is no decimal number is passed over. */
    public long integer(Function function, long otherwise) {
        return function.attributes().integer(key, otherwise);
    }

    /** Thirty-two bits, in decimal or hexadecimal; null if the attribute is absent. */
    public @Nullable Integer bits(Function function) {
        String text = function.attributes().value(key);
        try {
            return text == null ? null : Long.decode(text).intValue();
        } catch (NumberFormatException e) {
            throw malformed(function, "a number");
        }
    }

    /** The first number of {@code "MIN[,MAX]"}; 0 if the attribute is absent. */
    long leastBytes(Function function) {
        String text = function.attributes().value(key);
        try {
            return text == null ? 0 : Integer.toUnsignedLong(Integer.parseUnsignedInt(text.split(",", 2)[0]));
        } catch (NumberFormatException e) {
            throw malformed(function, "a number");
        }
    }

    /** What is not stated is as in {@code widest}. */
    Bounds bounds(Function function, Bounds widest) {
        String text = function.attributes().value(key);
        if (text == null) {
            return widest;
        }
        int comma = text.indexOf(',');
        try {
            int min = Integer.parseInt((comma < 0 ? text : text.substring(0, comma)).strip());
            int max = comma < 0 ? 0 : Integer.parseInt(text.substring(comma + 1).strip());
            return new Bounds(min, max == 0 ? widest.max : max);
        } catch (NumberFormatException e) {
            throw malformed(function, "\"MIN,MAX\"");
        }
    }

    /** The unsigned numbers of {@code "X,Y,Z"}, as many as are stated. */
    public int[] counts(Function function) {
        String text = function.attributes().value(key);
        String[] parts = text == null ? new String[0] : text.split(",", DIMENSIONS);
        int[] counts = new int[parts.length];
        try {
            for (int i = 0; i < parts.length; i++) {
                counts[i] = Integer.parseUnsignedInt(parts[i].strip());
            }
        } catch (NumberFormatException e) {
            throw malformed(function, "\"X,Y,Z\"");
        }
        return counts;
    }

    private CompileException malformed(Function function, String form) {
        return function.error("the attribute \"" + key + "\" must be " + form + ", not \""
                + function.attributes().value(key) + '"');
    }
}
