package dev.wavesmith.amdgpu.compiler.lower;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.ConstantFloat;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.optimizer.legalize.Expansion;
import org.jspecify.annotations.Nullable;

/**
 * Turns a choice between a computed number and the constant that it was compared with into a minimum or maximum. Both give
 * the constant for a quiet NaN, and arithmetic makes no other. The hardware's maximum holds -0 to be less than +0.
 */
final class SelectedExtrema implements Expansion {
    @Override
    public boolean handles(Opcode opcode) {
        return opcode == Opcode.SELECT;
    }

    @Override
    public @Nullable Value expand(Builder b, Instruction select) {
        if (select.type() != Type.FLOAT
                || !(select.operand(0) instanceof Instruction compare && compare.is(Opcode.FCMP))
                || !(compare.operand(1) instanceof ConstantFloat bound)
                || !isComputed(compare.operand(0))) {
            return null;
        }
        Value number = compare.operand(0);
        int kept = select.operand(1) == number ? 1 : 2;
        if (select.operand(kept) != number || select.operand(3 - kept) != bound) {
            return null;
        }
        Predicate keeps = kept == 1 ? compare.predicate() : compare.predicate().inverse();
        boolean isOrdinary = Math.abs(bound.value()) >= Float.MIN_NORMAL;
        Intrinsic extremum = switch (keeps) {
            case FOGT -> isOrdinary || bound.bits() == 0 ? Intrinsic.MAXNUM : null;
            case FOGE -> isOrdinary ? Intrinsic.MAXNUM : null;
            case FOLT, FOLE -> isOrdinary ? Intrinsic.MINNUM : null;
            default -> null;
        };
        return extremum == null ? null : b.intrinsic(extremum, Type.FLOAT, number, bound);
    }

    private static boolean isComputed(Value value) {
        return value instanceof Instruction made
                && (made.opcode().isFloatBinary()
                        || made.is(Opcode.FPEXT)
                        || made.is(Opcode.SITOFP)
                        || made.is(Opcode.UITOFP)
                        || made.is(Intrinsic.FMA)
                        || made.is(Intrinsic.FMULADD)
                        || made.is(Intrinsic.MAXNUM)
                        || made.is(Intrinsic.MINNUM));
    }
}
