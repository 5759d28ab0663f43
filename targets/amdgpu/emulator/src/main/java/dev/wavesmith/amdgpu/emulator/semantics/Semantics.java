package dev.wavesmith.amdgpu.emulator.semantics;

import dev.wavesmith.amdgpu.emulator.state.Registers;
import dev.wavesmith.amdgpu.isa.Encoding;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuInstruction;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.GpuOperand;
import dev.wavesmith.amdgpu.isa.Register;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.run.fault.Fault;
import java.util.ArrayList;
import java.util.List;

/** Finds the family of an instruction, and takes apart the forms that hold two operations. */
public final class Semantics {
    private static final Register EARLY_RESULT = Register.vgpr(Registers.EARLY_RESULT);

    private Semantics() {}

    /** The instruction's effect. Throws a fault if there is no model of it. */
    public static Action of(GpuInstruction instruction, Target target) {
        Operands operands = new Operands(instruction, target);
        return switch (instruction.opcode().unit()) {
            case SALU, BRANCH, CONTROL -> scalar(operands);
            case SMEM -> ScalarMemory.of(operands);
            case VALU -> vector(operands);
            case LDS -> LocalMemory.of(operands);
            case FLAT, GLOBAL, SCRATCH, BUFFER -> VectorMemory.of(operands);
            case IMAGE -> Images.of(operands);
            case EXPORT, LDS_DIRECT, PSEUDO -> throw unsupported();
        };
    }

    static Fault unsupported() {
        return new Fault(Fault.Kind.UNSUPPORTED, "the emulator has no model of this instruction");
    }

    private static Action scalar(Operands operands) {
        if (operands.opcode().is(Flag.COMPARE) && operands.opcode().name().startsWith("S_CMP")) {
            return Comparisons.scalar(operands);
        }
        Action action = ProgramControl.of(operands);
        action = action != null ? action : ScalarIntegers.of(operands);
        return action != null ? action : ScalarFloats.of(operands);
    }

    private static Action vector(Operands operands) {
        GpuInstruction instruction = operands.instruction();
        GpuInstruction second = instruction.second();
        if (second != null) {
            return together(instruction, second, operands.target());
        }
        if (PackedSingles.includes(instruction.opcode())) {
            return together(PackedSingles.half(operands, false), PackedSingles.half(operands, true), operands.target());
        }
        if (instruction.opcode().name().startsWith("V_S_")) {
            return ScalarFloats.of(operands);
        }
        return switch (instruction.encoding()) {
            case DPP, DPP8, E64_DPP, E64_DPP8 -> {
                int source = instruction.opcode().resultCount();
                GpuInstruction plain = withOperand(instruction, source, Register.vgpr(Registers.SHUFFLED_SOURCE));
                yield DataParallel.of(operands, halves(new Operands(plain, operands.target())));
            }
            default -> halves(operands);
        };
    }

    /** Both read their sources before either writes. */
    private static Action together(GpuInstruction first, GpuInstruction second, Target target) {
        return family(new Operands(withOperand(first, 0, EARLY_RESULT), target))
                .then(family(new Operands(second, target)))
                .then(commit(new Operands(first, target)));
    }

    /** Both halves of a packed operation read their sources before either writes. */
    private static Action halves(Operands operands) {
        if (!operands.isPacked()) {
            return family(operands);
        }
        GpuInstruction early = withOperand(operands.instruction(), 0, EARLY_RESULT);
        Action low = family(new Operands(early, operands.target(), Operands.Part.LOW));
        Action high = family(new Operands(early, operands.target(), Operands.Part.HIGH));
        return low.then(high).then(commit(operands));
    }

    private static Action commit(Operands operands) {
        GpuInstruction move = GpuInstruction.of(
                GpuOpcode.V_MOV_B32, Encoding.E32, operands.instruction().operand(0), EARLY_RESULT);
        return family(new Operands(move, operands.target()));
    }

    private static Action family(Operands operands) {
        if (operands.opcode().name().startsWith("V_CMP")) {
            return Comparisons.vector(operands);
        }
        if (operands.opcode().is(Flag.MATRIX)) {
            return operands.opcode().is(Flag.FACTOR_FORMATS)
                    ? ScaledProducts.of(operands)
                    : MatrixProducts.of(operands);
        }
        Action action = VectorIntegers.of(operands);
        action = action != null ? action : VectorBits.of(operands);
        action = action != null ? action : VectorFloats.of(operands);
        action = action != null ? action : Conversions.of(operands);
        action = action != null ? action : ByteFloats.of(operands);
        action = action != null ? action : ScaledConversions.of(operands);
        action = action != null ? action : CrossLane.of(operands);
        return action != null ? action : DotProducts.of(operands);
    }

    static GpuInstruction withOperand(GpuInstruction instruction, int index, GpuOperand operand) {
        List<GpuOperand> operands = new ArrayList<>(instruction.operands());
        operands.set(index, operand);
        return new GpuInstruction(instruction.opcode(), instruction.encoding(), operands, instruction.fields());
    }
}
