package dev.wavesmith.amdgpu.compiler.select;

import static dev.wavesmith.amdgpu.isa.GpuOpcode.BUFFER_LOAD_D16_FORMAT_X;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.BUFFER_LOAD_D16_FORMAT_XY;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.BUFFER_LOAD_D16_FORMAT_XYZ;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.BUFFER_LOAD_D16_FORMAT_XYZW;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.BUFFER_LOAD_FORMAT_X;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.BUFFER_LOAD_FORMAT_XY;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.BUFFER_LOAD_FORMAT_XYZ;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.BUFFER_LOAD_FORMAT_XYZW;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.BUFFER_LOAD_UNPACKED_D16_FORMAT_XY;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.BUFFER_LOAD_UNPACKED_D16_FORMAT_XYZ;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.BUFFER_LOAD_UNPACKED_D16_FORMAT_XYZW;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.BUFFER_STORE_D16_FORMAT_X;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.BUFFER_STORE_D16_FORMAT_XY;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.BUFFER_STORE_D16_FORMAT_XYZ;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.BUFFER_STORE_D16_FORMAT_XYZW;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.BUFFER_STORE_FORMAT_X;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.BUFFER_STORE_FORMAT_XY;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.BUFFER_STORE_FORMAT_XYZ;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.BUFFER_STORE_FORMAT_XYZW;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.BUFFER_STORE_UNPACKED_D16_FORMAT_XY;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.BUFFER_STORE_UNPACKED_D16_FORMAT_XYZ;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.BUFFER_STORE_UNPACKED_D16_FORMAT_XYZW;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.TBUFFER_LOAD_D16_FORMAT_X;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.TBUFFER_LOAD_D16_FORMAT_XY;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.TBUFFER_LOAD_D16_FORMAT_XYZ;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.TBUFFER_LOAD_D16_FORMAT_XYZW;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.TBUFFER_LOAD_FORMAT_X;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.TBUFFER_LOAD_FORMAT_XY;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.TBUFFER_LOAD_FORMAT_XYZ;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.TBUFFER_LOAD_FORMAT_XYZW;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.TBUFFER_LOAD_UNPACKED_D16_FORMAT_XY;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.TBUFFER_LOAD_UNPACKED_D16_FORMAT_XYZ;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.TBUFFER_LOAD_UNPACKED_D16_FORMAT_XYZW;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.TBUFFER_STORE_D16_FORMAT_X;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.TBUFFER_STORE_D16_FORMAT_XY;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.TBUFFER_STORE_D16_FORMAT_XYZ;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.TBUFFER_STORE_D16_FORMAT_XYZW;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.TBUFFER_STORE_FORMAT_X;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.TBUFFER_STORE_FORMAT_XY;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.TBUFFER_STORE_FORMAT_XYZ;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.TBUFFER_STORE_FORMAT_XYZW;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.TBUFFER_STORE_UNPACKED_D16_FORMAT_XY;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.TBUFFER_STORE_UNPACKED_D16_FORMAT_XYZ;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.TBUFFER_STORE_UNPACKED_D16_FORMAT_XYZW;

import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Target;
import java.util.List;
import java.util.Map;

/** The buffer instructions that convert a format, for one to four channels. */
enum FormattedOpcodes {
    LOAD(BUFFER_LOAD_FORMAT_X, BUFFER_LOAD_FORMAT_XY, BUFFER_LOAD_FORMAT_XYZ, BUFFER_LOAD_FORMAT_XYZW),
    STORE(BUFFER_STORE_FORMAT_X, BUFFER_STORE_FORMAT_XY, BUFFER_STORE_FORMAT_XYZ, BUFFER_STORE_FORMAT_XYZW),
    HALF_LOAD(
            BUFFER_LOAD_D16_FORMAT_X,
            BUFFER_LOAD_D16_FORMAT_XY,
            BUFFER_LOAD_D16_FORMAT_XYZ,
            BUFFER_LOAD_D16_FORMAT_XYZW),
    HALF_STORE(
            BUFFER_STORE_D16_FORMAT_X,
            BUFFER_STORE_D16_FORMAT_XY,
            BUFFER_STORE_D16_FORMAT_XYZ,
            BUFFER_STORE_D16_FORMAT_XYZW),
    TYPED_LOAD(TBUFFER_LOAD_FORMAT_X, TBUFFER_LOAD_FORMAT_XY, TBUFFER_LOAD_FORMAT_XYZ, TBUFFER_LOAD_FORMAT_XYZW),
    TYPED_STORE(TBUFFER_STORE_FORMAT_X, TBUFFER_STORE_FORMAT_XY, TBUFFER_STORE_FORMAT_XYZ, TBUFFER_STORE_FORMAT_XYZW),
    TYPED_HALF_LOAD(
            TBUFFER_LOAD_D16_FORMAT_X,
            TBUFFER_LOAD_D16_FORMAT_XY,
            TBUFFER_LOAD_D16_FORMAT_XYZ,
            TBUFFER_LOAD_D16_FORMAT_XYZW),
    TYPED_HALF_STORE(
            TBUFFER_STORE_D16_FORMAT_X,
            TBUFFER_STORE_D16_FORMAT_XY,
            TBUFFER_STORE_D16_FORMAT_XYZ,
            TBUFFER_STORE_D16_FORMAT_XYZW);

    /** The same with a register for each channel. */
    private static final Map<GpuOpcode, GpuOpcode> UNPACKED = Map.ofEntries(
            Map.entry(BUFFER_LOAD_D16_FORMAT_XY, BUFFER_LOAD_UNPACKED_D16_FORMAT_XY),
            Map.entry(BUFFER_LOAD_D16_FORMAT_XYZ, BUFFER_LOAD_UNPACKED_D16_FORMAT_XYZ),
            Map.entry(BUFFER_LOAD_D16_FORMAT_XYZW, BUFFER_LOAD_UNPACKED_D16_FORMAT_XYZW),
            Map.entry(BUFFER_STORE_D16_FORMAT_XY, BUFFER_STORE_UNPACKED_D16_FORMAT_XY),
            Map.entry(BUFFER_STORE_D16_FORMAT_XYZ, BUFFER_STORE_UNPACKED_D16_FORMAT_XYZ),
            Map.entry(BUFFER_STORE_D16_FORMAT_XYZW, BUFFER_STORE_UNPACKED_D16_FORMAT_XYZW),
            Map.entry(TBUFFER_LOAD_D16_FORMAT_XY, TBUFFER_LOAD_UNPACKED_D16_FORMAT_XY),
            Map.entry(TBUFFER_LOAD_D16_FORMAT_XYZ, TBUFFER_LOAD_UNPACKED_D16_FORMAT_XYZ),
            Map.entry(TBUFFER_LOAD_D16_FORMAT_XYZW, TBUFFER_LOAD_UNPACKED_D16_FORMAT_XYZW),
            Map.entry(TBUFFER_STORE_D16_FORMAT_XY, TBUFFER_STORE_UNPACKED_D16_FORMAT_XY),
            Map.entry(TBUFFER_STORE_D16_FORMAT_XYZ, TBUFFER_STORE_UNPACKED_D16_FORMAT_XYZ),
            Map.entry(TBUFFER_STORE_D16_FORMAT_XYZW, TBUFFER_STORE_UNPACKED_D16_FORMAT_XYZW));

    @SuppressWarnings("ImmutableEnumChecker") // List.of gives an immutable list.
    private final List<GpuOpcode> byChannels;

    FormattedOpcodes(GpuOpcode... byChannels) {
        this.byChannels = List.of(byChannels);
    }

    /** A typed access has its format in the instruction, and any other in the descriptor. */
    static FormattedOpcodes of(boolean isTyped, boolean isLoad, boolean hasHalves) {
        if (isTyped) {
            return hasHalves ? (isLoad ? TYPED_HALF_LOAD : TYPED_HALF_STORE) : (isLoad ? TYPED_LOAD : TYPED_STORE);
        }
        return hasHalves ? (isLoad ? HALF_LOAD : HALF_STORE) : (isLoad ? LOAD : STORE);
    }

    GpuOpcode forChannels(int channels, Target target) {
        GpuOpcode opcode = byChannels.get(Math.min(channels, byChannels.size()) - 1);
        return target.has(Feature.UNPACKED_D16) ? UNPACKED.getOrDefault(opcode, opcode) : opcode;
    }
}
