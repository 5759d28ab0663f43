package dev.wavesmith.amdgpu.compiler.combine;

import static dev.wavesmith.amdgpu.compiler.mir.Absent.OFF;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.COPY;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_MOV_B32;

import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.OperandRules;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Encoding;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.InlineConstants;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.ValueType;
import java.util.List;

/**
 * Folds a DPP move into the one instruction that reads it. A lane that the move leaves alone is left alone by that
 * instruction too, so its result starts as what it makes of the move's old value. That is often known without work.
 */
final class DppSources {
    private static final int ALL_ROWS_OR_BANKS = 0xf;
    private static final List<Field> CONTROLS =
            List.of(Field.DPP_CTRL, Field.ROW_MASK, Field.BANK_MASK, Field.BOUND_CTRL);

    private final Combining code;
    private final Target target;

    DppSources(Combining code) {
        this.code = code;
        target = code.target();
    }

    void apply(MachineInstruction user) {
        for (int index = 1; index <= 2 && user.operandCount() == 3; index++) {
            // The move reads its own result too.
            MachineInstruction move =
                    code.readCount(user.operand(index)) == 2 ? code.producer(user.operand(index)) : null;
            if (move != null
                    && move.opcode() == V_MOV_B32
                    && move.chosenEncoding() == Encoding.DPP
                    && fold(user, index, move)) {
                return;
            }
        }
    }

    private boolean fold(MachineInstruction user, int index, MachineInstruction move) {
        Registers moved = move.registers(0);
        MachineInstruction start = code.beforeProducer(moved);
        Operand other = user.operand(3 - index);
        MachineInstruction folded = new MachineInstruction(
                        user.opcode(), user.operand(0), user.operand(1), user.operand(2))
                .setFields(user.fields());
        if (start == null
                || !start.writes(moved)
                || !Combining.isVgpr(other)
                || !MixedSources.hasOnlySigns(user)
                || (index == 2 && !OperandRules.commute(folded, target))
                || !hasShortDpp(folded.opcode())) {
            return false;
        }
        Operand old = start.isCopy() ? start.operand(1) : OFF;
        boolean writesAll = move.get(Field.ROW_MASK) == ALL_ROWS_OR_BANKS
                && move.get(Field.BANK_MASK) == ALL_ROWS_OR_BANKS
                && (move.get(Field.BOUND_CTRL) != 0 || old.equals(Bits.ZERO));
        Registers result = user.registers(0);
        if (!writesAll && old != OFF) {
            boolean isKnown = folded.fields().isEmpty() && leavesOther(folded.opcode(), old, other);
            if (!isKnown
                    && !Combining.isVgpr(old)
                    && !(old instanceof Bits bits && InlineConstants.isInline(bits.value(), ValueType.B32, target))) {
                return false;
            }
            code.insert(
                    isKnown
                            ? new MachineInstruction(COPY, result, other)
                            : new MachineInstruction(folded.opcode(), result, old, other).setFields(folded.fields()));
            folded.alsoReading(result);
        }
        folded.setOperand(1, move.operand(1));
        for (Field control : CONTROLS) {
            folded.set(control, move.get(control));
        }
        code.rewrite(
                user,
                folded.setEncoding(Encoding.DPP).set(Field.BOUND_CTRL, writesAll ? 1 : move.get(Field.BOUND_CTRL)));
        code.removeMove(moved);
        return true;
    }

    private boolean hasShortDpp(GpuOpcode opcode) {
        return opcode.hasEncoding(Encoding.DPP, target)
                && !opcode.is(Flag.COMPARE)
                && !opcode.is(Flag.REVERSED)
                && opcode.operand(0).type().bits() == Integer.SIZE
                && opcode.operand(1).type().bits() == Integer.SIZE;
    }

    /** Whether the operation gives its second source if the first is {@code old}. */
    private static boolean leavesOther(GpuOpcode opcode, Operand old, Operand other) {
        return switch (opcode) {
            case V_ADD_NC_U32, V_XOR_B32 -> old.equals(Bits.ZERO);
            case V_OR_B32, V_MAX_U32 -> old.equals(other) || old.equals(Bits.ZERO);
            case V_AND_B32, V_MIN_U32 -> old.equals(other) || old.equals(Bits.ALL_ONES);
            case V_MAX_I32 -> old.equals(other) || old.equals(Bits.of(Integer.MIN_VALUE));
            case V_MIN_I32 -> old.equals(other) || old.equals(Bits.of(Integer.MAX_VALUE));
            case V_MIN_F32, V_MAX_F32 -> old.equals(other);
            default -> false;
        };
    }
}
