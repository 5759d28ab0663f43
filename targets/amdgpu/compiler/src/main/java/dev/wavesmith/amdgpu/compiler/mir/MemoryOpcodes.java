package dev.wavesmith.amdgpu.compiler.mir;

import static dev.wavesmith.amdgpu.isa.GpuOpcode.BUFFER_LOAD_B128;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.BUFFER_LOAD_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.BUFFER_LOAD_B64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.BUFFER_LOAD_B96;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.BUFFER_LOAD_I16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.BUFFER_LOAD_I8;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.BUFFER_LOAD_U16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.BUFFER_LOAD_U8;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.BUFFER_STORE_B128;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.BUFFER_STORE_B16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.BUFFER_STORE_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.BUFFER_STORE_B64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.BUFFER_STORE_B8;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.BUFFER_STORE_B96;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.DS_LOAD_B128;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.DS_LOAD_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.DS_LOAD_B64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.DS_LOAD_B96;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.DS_LOAD_I16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.DS_LOAD_I8;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.DS_LOAD_U16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.DS_LOAD_U8;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.DS_STORE_B128;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.DS_STORE_B16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.DS_STORE_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.DS_STORE_B64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.DS_STORE_B8;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.DS_STORE_B96;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.FLAT_LOAD_B128;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.FLAT_LOAD_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.FLAT_LOAD_B64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.FLAT_LOAD_B96;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.FLAT_LOAD_I16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.FLAT_LOAD_I8;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.FLAT_LOAD_U16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.FLAT_LOAD_U8;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.FLAT_STORE_B128;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.FLAT_STORE_B16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.FLAT_STORE_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.FLAT_STORE_B64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.FLAT_STORE_B8;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.FLAT_STORE_B96;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.GLOBAL_LOAD_B128;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.GLOBAL_LOAD_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.GLOBAL_LOAD_B64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.GLOBAL_LOAD_B96;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.GLOBAL_LOAD_I16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.GLOBAL_LOAD_I8;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.GLOBAL_LOAD_U16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.GLOBAL_LOAD_U8;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.GLOBAL_STORE_B128;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.GLOBAL_STORE_B16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.GLOBAL_STORE_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.GLOBAL_STORE_B64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.GLOBAL_STORE_B8;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.GLOBAL_STORE_B96;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.SCRATCH_LOAD_B128;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.SCRATCH_LOAD_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.SCRATCH_LOAD_B64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.SCRATCH_LOAD_B96;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.SCRATCH_LOAD_I16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.SCRATCH_LOAD_I8;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.SCRATCH_LOAD_U16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.SCRATCH_LOAD_U8;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.SCRATCH_STORE_B128;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.SCRATCH_STORE_B16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.SCRATCH_STORE_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.SCRATCH_STORE_B64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.SCRATCH_STORE_B8;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.SCRATCH_STORE_B96;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_LOAD_B128;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_LOAD_B256;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_LOAD_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_LOAD_B512;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_LOAD_B64;

import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Target;
import java.util.List;

/** The loads and stores of one family, by the bytes that they move: 1, 2, 4, 8, 12 or 16. */
public record MemoryOpcodes(
        List<GpuOpcode> loads, GpuOpcode signedByte, GpuOpcode signedShort, List<GpuOpcode> stores) {
    public static final MemoryOpcodes FLAT = new MemoryOpcodes(
            List.of(FLAT_LOAD_U8, FLAT_LOAD_U16, FLAT_LOAD_B32, FLAT_LOAD_B64, FLAT_LOAD_B96, FLAT_LOAD_B128),
            FLAT_LOAD_I8,
            FLAT_LOAD_I16,
            List.of(FLAT_STORE_B8, FLAT_STORE_B16, FLAT_STORE_B32, FLAT_STORE_B64, FLAT_STORE_B96, FLAT_STORE_B128));
    public static final MemoryOpcodes GLOBAL = new MemoryOpcodes(
            List.of(
                    GLOBAL_LOAD_U8,
                    GLOBAL_LOAD_U16,
                    GLOBAL_LOAD_B32,
                    GLOBAL_LOAD_B64,
                    GLOBAL_LOAD_B96,
                    GLOBAL_LOAD_B128),
            GLOBAL_LOAD_I8,
            GLOBAL_LOAD_I16,
            List.of(
                    GLOBAL_STORE_B8,
                    GLOBAL_STORE_B16,
                    GLOBAL_STORE_B32,
                    GLOBAL_STORE_B64,
                    GLOBAL_STORE_B96,
                    GLOBAL_STORE_B128));
    public static final MemoryOpcodes SCRATCH = new MemoryOpcodes(
            List.of(
                    SCRATCH_LOAD_U8,
                    SCRATCH_LOAD_U16,
                    SCRATCH_LOAD_B32,
                    SCRATCH_LOAD_B64,
                    SCRATCH_LOAD_B96,
                    SCRATCH_LOAD_B128),
            SCRATCH_LOAD_I8,
            SCRATCH_LOAD_I16,
            List.of(
                    SCRATCH_STORE_B8,
                    SCRATCH_STORE_B16,
                    SCRATCH_STORE_B32,
                    SCRATCH_STORE_B64,
                    SCRATCH_STORE_B96,
                    SCRATCH_STORE_B128));
    public static final MemoryOpcodes BUFFER = new MemoryOpcodes(
            List.of(
                    BUFFER_LOAD_U8,
                    BUFFER_LOAD_U16,
                    BUFFER_LOAD_B32,
                    BUFFER_LOAD_B64,
                    BUFFER_LOAD_B96,
                    BUFFER_LOAD_B128),
            BUFFER_LOAD_I8,
            BUFFER_LOAD_I16,
            List.of(
                    BUFFER_STORE_B8,
                    BUFFER_STORE_B16,
                    BUFFER_STORE_B32,
                    BUFFER_STORE_B64,
                    BUFFER_STORE_B96,
                    BUFFER_STORE_B128));
    public static final MemoryOpcodes LDS = new MemoryOpcodes(
            List.of(DS_LOAD_U8, DS_LOAD_U16, DS_LOAD_B32, DS_LOAD_B64, DS_LOAD_B96, DS_LOAD_B128),
            DS_LOAD_I8,
            DS_LOAD_I16,
            List.of(DS_STORE_B8, DS_STORE_B16, DS_STORE_B32, DS_STORE_B64, DS_STORE_B96, DS_STORE_B128));

    /** The most bytes that one vector instruction moves. */
    public static final int WIDEST_BYTES = 16;

    private static final List<GpuOpcode> SCALAR_LOADS =
            List.of(S_LOAD_B32, S_LOAD_B64, S_LOAD_B128, S_LOAD_B256, S_LOAD_B512);

    /** For a power of two up to 16. */
    public static GpuOpcode scalarLoad(int dwords) {
        return SCALAR_LOADS.get(Integer.numberOfTrailingZeros(dwords));
    }

    /** The instructions for global memory: its own, flat ones, or those of buffers with addresses of 64 bits. */
    public static MemoryOpcodes ofGlobalMemory(Target target) {
        if (target.has(Feature.GLOBAL_INSTRUCTIONS)) {
            return GLOBAL;
        }
        return target.has(Feature.FLAT_INSTRUCTIONS) ? FLAT : BUFFER;
    }

    public GpuOpcode load(int bytes, boolean extendsSign) {
        if (extendsSign && bytes < Integer.BYTES) {
            return bytes == 1 ? signedByte : signedShort;
        }
        return loads.get(row(bytes));
    }

    public GpuOpcode store(int bytes) {
        return stores.get(row(bytes));
    }

    private static int row(int bytes) {
        return bytes < Integer.BYTES ? bytes - 1 : bytes / Integer.BYTES + 1;
    }
}
