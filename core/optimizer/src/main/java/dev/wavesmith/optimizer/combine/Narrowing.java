package dev.wavesmith.optimizer.combine;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.optimizer.analysis.AccessMetadata;
import dev.wavesmith.optimizer.analysis.KnownBits;
import dev.wavesmith.optimizer.analysis.Patterns;
import org.jspecify.annotations.Nullable;

/** Does 64-bit work in 32 bits where the upper half is unused or follows from the lower. That halves its cost. */
final class Narrowing {
    private static final int WORD = CombineContext.WORD;

    /** Each truncation looks at all the others, which must not take the square of their number. */
    private static final int MAX_USERS = 8;

    private final Builder b;
    private final KnownBits known;

    Narrowing(CombineContext context) {
        this.b = context.builder;
        this.known = context.known;
    }

    /** Moves a truncation above the operation that it follows, if nothing else needs the wide result. */
    @Nullable
    Value truncation(Instruction trunc) {
        if (trunc.type() != Type.I32
                || !(trunc.operand(0) instanceof Instruction wide)
                || wide.type() != Type.I64
                || !isOnlyTruncated(wide)) {
            return null;
        }
        Builder inPlace = Builder.before(wide);
        Instruction narrow;
        if (wide.opcode() == Opcode.LOAD && wide.isSimple() && !b.dataLayout().isBigEndian()) {
            narrow = inPlace.load(Type.I32, wide.pointer(), wide.alignment());
            AccessMetadata.copy(wide, narrow);
        } else if (wide.opcode() == Opcode.PHI
                && wide.operandCount() == 2
                && wide.incomingBlock(0) != wide.incomingBlock(1)) {
            narrow = inPlace.phi(Type.I32);
            for (int i = 0; i < 2; i++) {
                narrow.addIncoming(
                        low(
                                wide.operand(i),
                                Builder.before(wide.incomingBlock(i).terminator())),
                        wide.incomingBlock(i));
            }
        } else if (wide.opcode() == Opcode.SELECT) {
            narrow = inPlace.select(wide.operand(0), low(wide.operand(1), inPlace), low(wide.operand(2), inPlace));
        } else if (wide.opcode().isIntegerBinary() && lowHalfSuffices(wide)) {
            narrow = inPlace.binary(wide.opcode(), low(wide.operand(0), inPlace), low(wide.operand(1), inPlace));
        } else {
            return null;
        }
        for (Instruction other : wide.users()) {
            if (other != trunc) {
                other.replaceWith(narrow);
            }
        }
        return narrow;
    }

    private static boolean isOnlyTruncated(Instruction wide) {
        for (int i = 0; i < wide.useCount(); i++) {
            if (i >= MAX_USERS
                    || wide.user(i).opcode() != Opcode.TRUNC
                    || wide.user(i).type() != Type.I32) {
                return false;
            }
        }
        return true;
    }

    /** Whether the same operation on the low halves gives the low half of the result. */
    private boolean lowHalfSuffices(Instruction wide) {
        Value x = wide.operand(0);
        Value y = wide.operand(1);
        if (wide.opcode().isShift() && Long.compareUnsigned(known.of(y).unsignedMaximum(), WORD) >= 0) {
            return false;
        }
        return switch (wide.opcode()) {
            case LSHR -> known.fitsUnsigned(x, WORD);
            case ASHR -> known.fitsSigned(x, WORD);
            case UDIV, UREM -> known.fitsUnsigned(x, WORD) && known.fitsUnsigned(y, WORD);
            // One bit less rules out the overflow of the least value divided by -1.
            case SDIV, SREM ->
                known.fitsSigned(x, known.isNonNegative(y) ? WORD : WORD - 1) && known.fitsSigned(y, WORD);
            default -> true;
        };
    }

    @Nullable
    Value binary(Instruction wide) {
        if (wide.type() != Type.I64) {
            return null;
        }
        Opcode opcode = wide.opcode();
        int amount = opcode.isShift() && opcode != Opcode.SHL ? Patterns.shiftAmount(wide, opcode) : -1;
        if (amount > WORD && !known.fitsSigned(wide.operand(0), WORD)) {
            Value high = b.binary(opcode, b.trunc(b.lshr(wide.operand(0), WORD), Type.I32), b.i32(amount - WORD));
            return b.cast(opcode == Opcode.LSHR ? Opcode.ZEXT : Opcode.SEXT, high, Type.I64);
        }
        if (amount >= WORD && opcode == Opcode.ASHR && known.fitsSigned(wide.operand(0), WORD)) {
            return b.sext(b.ashr(low(wide.operand(0), b), WORD - 1L), Type.I64);
        }
        Opcode extension = extensionOf(wide);
        if (extension == null || !lowHalfSuffices(wide)) {
            return null;
        }
        Instruction narrow = b.binary(opcode, low(wide.operand(0), b), low(wide.operand(1), b));
        boolean canWrap = opcode == Opcode.ADD || opcode == Opcode.MUL || opcode == Opcode.SHL;
        if (canWrap
                && extension == Opcode.ZEXT
                && known.fitsUnsigned(wide.operand(0), WORD)
                && known.fitsUnsigned(wide.operand(1), WORD)) {
            narrow.setFlags(Flags.NUW);
        } else if (canWrap
                && extension == Opcode.SEXT
                && known.fitsSigned(wide.operand(0), WORD)
                && known.fitsSigned(wide.operand(1), WORD)) {
            narrow.setFlags(Flags.NSW);
        }
        return b.cast(extension, narrow.addFlags(wide.flags() & (Flags.DISJOINT | Flags.EXACT)), Type.I64);
    }

    @Nullable
    Value select(Instruction select) {
        if (select.type() != Type.I64 || !known.fitsUnsigned(select, WORD)) {
            return null;
        }
        return b.zext(b.select(select.operand(0), low(select.operand(1), b), low(select.operand(2), b)), Type.I64);
    }

    @Nullable
    Value compare(Instruction compare) {
        Value x = compare.operand(0);
        Value y = compare.operand(1);
        if (x.type() != Type.I64) {
            return null;
        }
        if (known.fitsSigned(x, WORD) && known.fitsSigned(y, WORD)) {
            return b.icmp(compare.predicate(), low(x, b), low(y, b));
        }
        if (known.fitsUnsigned(x, WORD) && known.fitsUnsigned(y, WORD)) {
            return b.icmp(unsigned(compare.predicate()), low(x, b), low(y, b));
        }
        return null;
    }

    private static Predicate unsigned(Predicate predicate) {
        return switch (predicate) {
            case SLT -> Predicate.ULT;
            case SLE -> Predicate.ULE;
            case SGT -> Predicate.UGT;
            case SGE -> Predicate.UGE;
            default -> predicate;
        };
    }

    /** The cast that gives a value back from its low half, if one does. */
    private @Nullable Opcode extensionOf(Value value) {
        return known.fitsUnsigned(value, WORD) ? Opcode.ZEXT : known.fitsSigned(value, WORD) ? Opcode.SEXT : null;
    }

    private static Value low(Value value, Builder builder) {
        if (value instanceof ConstantInt constant) {
            return builder.i32((int) constant.signedValue());
        }
        if (value instanceof Instruction cast
                && (cast.opcode() == Opcode.ZEXT || cast.opcode() == Opcode.SEXT)
                && cast.operand(0).type() == Type.I32) {
            return cast.operand(0);
        }
        return builder.trunc(value, Type.I32);
    }
}
