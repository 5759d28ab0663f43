package dev.wavesmith.amdgpu.emulator.semantics;

import dev.wavesmith.amdgpu.emulator.state.WaveRegisters;
import dev.wavesmith.amdgpu.isa.Encoding;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Fields;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuInstruction;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.GpuOperand;
import dev.wavesmith.amdgpu.isa.Register;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.run.fault.Fault;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Finds the family of an instruction, and takes apart the forms that hold two operations. */
public final class Semantics {
    private static final Register EARLY_RESULT = Register.vgpr(WaveRegisters.EARLY_RESULT);

    /** The fields that change a result. Cache policies and waits do not, and a truth table is read as a whole. */
    private static final Set<Field> MEANINGFUL = EnumSet.complementOf(EnumSet.of(
            Field.KEEPS_ZERO_OFFSET,
            Field.GLC,
            Field.SLC,
            Field.DLC,
            Field.SC1,
            Field.TH,
            Field.SCOPE,
            Field.WAIT_EXP,
            Field.WAIT_VDST,
            Field.WAIT_VSRC,
            Field.TRUTH_TABLE_LOW,
            Field.TRUTH_TABLE_HIGH));

    private static final int BOTH_HIGH_HALVES = 0b11;

    private Semantics() {}

    /** The instruction's effect. Throws a fault if there is no model of it; so does a model that passes over a field that is set. */
    public static WaveAction of(GpuInstruction instruction, Target target) {
        WaveOperands operands = new WaveOperands(instruction, target);
        WaveAction action = ofUnit(operands);
        for (Field field : MEANINGFUL) {
            if (hasEffect(field, instruction) && !operands.consulted().contains(field)) {
                action = action.then(requireConsulted(field, operands));
            }
        }
        return action;
    }

    /** A model may read a field only as it runs, and then only for the active lanes. */
    private static WaveAction requireConsulted(Field field, WaveOperands operands) {
        return wave -> {
            if (wave.exec() != 0 && !operands.consulted().contains(field)) {
                throw new Fault(
                        Fault.Kind.UNSUPPORTED,
                        "the emulator has no model of this instruction's "
                                + field.name().toLowerCase(Locale.ROOT));
            }
        };
    }

    /** The encodings have some bits set where they mean nothing. */
    private static boolean hasEffect(Field field, GpuInstruction instruction) {
        int value = instruction.fields().get(field);
        return value != Fields.NONE.get(field)
                && switch (field) {
                    case OP_SEL_HI -> (value & BOTH_HIGH_HALVES) != BOTH_HIGH_HALVES;
                    case UNORM -> instruction.opcode().is(Flag.SAMPLES);
                    default -> true;
                };
    }

    private static WaveAction ofUnit(WaveOperands operands) {
        return switch (operands.opcode().unit()) {
            case SALU, BRANCH, CONTROL -> scalar(operands);
            case SMEM -> ScalarMemory.of(operands);
            case VALU -> vector(operands);
            case LDS -> LocalMemory.of(operands);
            case FLAT, GLOBAL, SCRATCH, BUFFER -> VectorMemory.of(operands);
            case IMAGE -> ImageSemantics.of(operands);
            case EXPORT, LDS_DIRECT, PSEUDO -> throw unsupported();
        };
    }

    static Fault unsupported() {
        return new Fault(Fault.Kind.UNSUPPORTED, "the emulator has no model of this instruction");
    }

    private static WaveAction scalar(WaveOperands operands) {
        if (operands.opcode().is(Flag.COMPARE) && operands.opcode().name().startsWith("S_CMP")) {
            return ComparisonSemantics.scalar(operands);
        }
        WaveAction action = ProgramControl.of(operands);
        action = action != null ? action : ScalarIntegers.of(operands);
        return action != null ? action : ScalarFloats.of(operands);
    }

    private static WaveAction vector(WaveOperands operands) {
        GpuInstruction instruction = operands.instruction();
        GpuInstruction second = instruction.second();
        if (second != null) {
            return together(instruction, second, operands);
        }
        if (PackedSingles.includes(instruction.opcode())) {
            return together(PackedSingles.half(operands, false), PackedSingles.half(operands, true), operands);
        }
        if (instruction.opcode().name().startsWith("V_S_")) {
            return ScalarFloats.of(operands);
        }
        return switch (instruction.encoding()) {
            case DPP, DPP8, E64_DPP, E64_DPP8 -> {
                int source = instruction.opcode().resultCount();
                int dwords = ((Register) instruction.operand(source)).dwords();
                GpuInstruction plain =
                        withOperand(instruction, source, Register.vgpr(WaveRegisters.SHUFFLED_SOURCE, dwords));
                yield DataParallel.of(operands, halves(operands.of(plain)));
            }
            default -> halves(operands);
        };
    }

    /** Both read their sources before either writes. */
    private static WaveAction together(GpuInstruction first, GpuInstruction second, WaveOperands whole) {
        return family(whole.of(withOperand(first, 0, EARLY_RESULT)))
                .then(family(whole.of(second)))
                .then(commit(whole.of(first)));
    }

    /** Both halves of a packed operation read their sources before either writes. */
    private static WaveAction halves(WaveOperands operands) {
        if (!operands.isPacked()) {
            return family(operands);
        }
        GpuInstruction early = withOperand(operands.instruction(), 0, EARLY_RESULT);
        WaveAction low = family(operands.of(early, WaveOperands.Part.LOW));
        WaveAction high = family(operands.of(early, WaveOperands.Part.HIGH));
        return low.then(high).then(commit(operands));
    }

    private static WaveAction commit(WaveOperands operands) {
        GpuInstruction move = GpuInstruction.of(
                GpuOpcode.V_MOV_B32, Encoding.E32, operands.instruction().operand(0), EARLY_RESULT);
        return family(operands.of(move));
    }

    private static WaveAction family(WaveOperands operands) {
        if (operands.opcode().name().startsWith("V_CMP")) {
            return ComparisonSemantics.vector(operands);
        }
        if (operands.opcode().is(Flag.MATRIX)) {
            return operands.opcode().is(Flag.FACTOR_FORMATS)
                    ? ScaledProductSemantics.of(operands)
                    : MatrixSemantics.of(operands);
        }
        WaveAction action = VectorIntegers.of(operands);
        action = action != null ? action : VectorBits.of(operands);
        action = action != null ? action : VectorFloats.of(operands);
        action = action != null ? action : ConversionSemantics.of(operands);
        action = action != null ? action : ByteFloats.of(operands);
        action = action != null ? action : ScaledConversions.of(operands);
        action = action != null ? action : CrossLaneSemantics.of(operands);
        return action != null ? action : DotProductSemantics.of(operands);
    }

    static GpuInstruction withOperand(GpuInstruction instruction, int index, GpuOperand operand) {
        List<GpuOperand> operands = new ArrayList<>(instruction.operands());
        operands.set(index, operand);
        return new GpuInstruction(instruction.opcode(), instruction.encoding(), operands, instruction.fields());
    }
}
