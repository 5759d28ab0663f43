package dev.wavesmith.optimizer.legalize;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import org.jspecify.annotations.Nullable;

/** Makes every cast between a pointer and an integer keep the width, and writes {@code ptrmask} as an offset. */
public final class PointerCasts implements Expansion {
    @Override
    public boolean handles(Opcode opcode) {
        return opcode == Opcode.CALL || opcode.isCast();
    }

    @Override
    public @Nullable Value expand(Builder b, Instruction instruction) {
        return switch (instruction.opcode()) {
            case PTRTOINT, PTRTOADDR -> {
                Type integer = Scalars.integerLike(b, instruction.operand(0).type());
                yield instruction.type() == integer && instruction.is(Opcode.PTRTOINT)
                        ? null
                        : b.zextOrTrunc(b.ptrToInt(instruction.operand(0), integer), instruction.type());
            }
            case INTTOPTR -> {
                Type integer = Scalars.integerLike(b, instruction.type());
                yield instruction.operand(0).type() == integer
                        ? null
                        : b.intToPtr(b.zextOrTrunc(instruction.operand(0), integer), instruction.type());
            }
            case CALL -> instruction.is(Intrinsic.PTRMASK) ? mask(b, instruction) : null;
            default -> null;
        };
    }

    /** Address bits beyond the width of the mask stay as they are. */
    private static Value mask(Builder b, Instruction call) {
        Type integer = Scalars.integerLike(b, call.type());
        Value mask = call.operand(1).type() == integer
                ? call.operand(1)
                : b.not(b.zextOrTrunc(b.not(call.operand(1)), integer));
        return b.intToPtr(b.and(b.ptrToInt(call.operand(0), integer), mask), call.type());
    }
}
