package dev.wavesmith.amdgpu.emulator.state;

import dev.wavesmith.amdgpu.isa.GpuInstruction;
import dev.wavesmith.amdgpu.isa.GpuOperand;
import dev.wavesmith.amdgpu.isa.Register;
import dev.wavesmith.amdgpu.isa.RegisterList;
import dev.wavesmith.amdgpu.isa.Slot;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The VGPRs behind an operand that may be a list, and those of an address that its instruction also writes. */
public final class AddressRegisters {
    // In the address of a test of several nodes, the origin and the direction follow the node, the extent and the mask.
    private static final int ORIGIN = 4;
    private static final int END_OF_DIRECTION = 10;
    private static final int[] NONE = {};

    private AddressRegisters() {}

    public static int[] of(GpuOperand operand) {
        return switch (operand) {
            case RegisterList list ->
                list.registers().stream()
                        .flatMapToInt(part -> IntStream.of(of(part)))
                        .toArray();
            case Register tuple -> IntStream.range(tuple.index(), tuple.end()).toArray();
            default -> NONE;
        };
    }

    /** A stack of nodes moves its address, and an instance moves a ray into its own space. */
    public static int[] rewrittenBy(GpuInstruction instruction) {
        return switch (instruction.opcode()) {
            case DS_BVH_STACK_RTN_B32, DS_BVH_STACK_PUSH8_POP1_RTN_B32, DS_BVH_STACK_PUSH8_POP2_RTN_B64 ->
                of(instruction.operand(Slot.ADDRESS));
            case IMAGE_BVH_DUAL_INTERSECT_RAY, IMAGE_BVH8_INTERSECT_RAY ->
                Arrays.copyOfRange(of(instruction.operand(Slot.ADDRESS)), ORIGIN, END_OF_DIRECTION);
            default -> NONE;
        };
    }
}
