package dev.wavesmith.optimizer.combine;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.optimizer.analysis.BitFacts;
import dev.wavesmith.optimizer.analysis.KnownBits;
import dev.wavesmith.optimizer.analysis.Patterns;
import org.jspecify.annotations.Nullable;

/** Pairs of casts, and casts whose operand is known to be small. */
final class CastRules {
    private final CombineContext context;
    private final Builder b;
    private final KnownBits known;

    CastRules(CombineContext context) {
        this.context = context;
        this.b = context.builder;
        this.known = context.known;
    }

    @Nullable
    Value apply(Instruction cast) {
        if (!(cast.operand(0) instanceof Instruction inner)) {
            return null;
        }
        if (cast.opcode() == Opcode.BITCAST) {
            return inner.opcode() == Opcode.BITCAST ? b.bitcast(inner.operand(0), cast.type()) : null;
        }
        if (context.isLegalized && cast.type().isVector()) {
            return null;
        }
        return switch (cast.opcode()) {
            case INTTOPTR -> context.isLegalized ? null : asPointer(cast, inner);
            case TRUNC -> truncate(cast, inner);
            case ZEXT, SEXT -> extend(cast, inner);
            case FPEXT ->
                !context.isLegalized && inner.opcode() == Opcode.FPEXT ? b.fpext(inner.operand(0), cast.type()) : null;
            default -> toFloat(cast, inner);
        };
    }

    /** A pointer that went through memory as another kind of pointer, as clang passes those of HIP's kernels. */
    private @Nullable Value asPointer(Instruction cast, Instruction integer) {
        if (!integer.is(Opcode.PTRTOINT)
                || !cast.type().isPointer()
                || b.module().hasTypedPointers()) {
            return null;
        }
        int from = integer.operand(0).type().addressSpace();
        boolean isWhole = integer.type().bits() == b.dataLayout().pointerBits(from);
        return isWhole && context.target.castKeepsBits(from, cast.type().addressSpace())
                ? b.addrSpaceCast(integer.operand(0), cast.type())
                : null;
    }

    private @Nullable Value truncate(Instruction trunc, Instruction inner) {
        Opcode opcode = inner.opcode();
        if (opcode == Opcode.TRUNC || opcode == Opcode.ZEXT || opcode == Opcode.SEXT) {
            Value source = inner.operand(0);
            boolean narrows = source.type().bits() > trunc.type().bits();
            if (context.isLegalized && !context.isWorkable(narrows ? source.type() : trunc.type())) {
                return null;
            }
            return context.isLegalized && narrows && trunc.type() != Type.I32 && source.type() != Type.I32
                    ? null
                    : b.cast(narrows ? Opcode.TRUNC : opcode, source, trunc.type());
        }
        if (trunc.type() == Type.I16 && !context.isLegalized && inner.hasOneUse()) {
            return inHalfWords(inner);
        }
        return trunc.type() == Type.I32 ? wordOfVector(inner) : null;
    }

    /** Undoes C's promotion of {@code short} to {@code int}, so that two such operations can be done at once. */
    private @Nullable Value inHalfWords(Instruction wide) {
        Intrinsic intrinsic = wide.intrinsic();
        boolean isSigned = intrinsic == Intrinsic.SMIN || intrinsic == Intrinsic.SMAX;
        boolean isUnsigned = intrinsic == Intrinsic.UMIN || intrinsic == Intrinsic.UMAX;
        if (!isSigned && !isUnsigned && !wide.is(Opcode.ADD) && !wide.is(Opcode.SUB) && !wide.is(Opcode.MUL)) {
            return null;
        }
        for (int i = 0; i < 2; i++) {
            Value operand = wide.operand(i);
            boolean wasNarrow = operand instanceof ConstantInt
                    || ((operand.is(Opcode.SEXT) || operand.is(Opcode.ZEXT))
                            && ((Instruction) operand).operand(0).type() == Type.I16);
            if (!wasNarrow
                    || (isSigned && !known.fitsSigned(operand, Short.SIZE))
                    || (isUnsigned && !known.fitsUnsigned(operand, Short.SIZE))) {
                return null;
            }
        }
        Value x = b.trunc(wide.operand(0), Type.I16);
        Value y = b.trunc(wide.operand(1), Type.I16);
        return wide.is(Opcode.CALL) ? b.intrinsic(intrinsic, Type.I16, x, y) : b.binary(wide.opcode(), x, y);
    }

    /** One half of an integer that is really two lanes. */
    private @Nullable Value wordOfVector(Instruction wide) {
        boolean upper = Patterns.shiftAmount(wide, Opcode.LSHR) == CombineContext.WORD;
        Instruction bitcast = Patterns.match(upper ? wide.operand(0) : wide, Opcode.BITCAST);
        if (bitcast == null
                || bitcast.operand(0).type().scalar().bits() != CombineContext.WORD
                || b.dataLayout().isBigEndian()) {
            return null;
        }
        Value lane = context.simplifier.lane(bitcast.operand(0), upper ? 1 : 0);
        return lane == null ? null : b.bitcast(lane, Type.I32);
    }

    private @Nullable Value extend(Instruction cast, Instruction inner) {
        Type type = cast.type();
        Opcode opcode = inner.opcode();
        if (opcode == Opcode.ZEXT || opcode == cast.opcode()) {
            // A narrow value reaches 64 bits by way of a word.
            return context.isLegalized && type != Type.I32
                    ? nonNegative(cast, inner)
                    : b.cast(opcode, inner.operand(0), type);
        }
        if (opcode == Opcode.TRUNC
                && context.isWorkable(type)
                && context.isWorkable(inner.operand(0).type())
                && inner.type() != Type.I32) {
            Value source = inner.operand(0);
            if (cast.opcode() == Opcode.ZEXT && source.type().bits() >= type.bits()) {
                return b.and(b.trunc(source, type), BitFacts.mask(inner.type().bits()));
            }
            if (cast.opcode() == Opcode.SEXT
                    && known.fitsSigned(source, inner.type().bits())) {
                return b.sextOrTrunc(source, type);
            }
        }
        return nonNegative(cast, inner);
    }

    private @Nullable Value nonNegative(Instruction cast, Value source) {
        return cast.opcode() == Opcode.SEXT && known.isNonNegative(source)
                ? b.insert(new Instruction(Opcode.ZEXT, cast.type(), source)).setFlags(Flags.NNEG)
                : null;
    }

    /** Converting from one word is one instruction; from two it is a dozen. */
    private @Nullable Value toFloat(Instruction cast, Value source) {
        if (source.type() != Type.I64) {
            return null;
        }
        if (known.fitsUnsigned(source, CombineContext.WORD)) {
            return b.uitofp(b.trunc(source, Type.I32), cast.type());
        }
        return cast.opcode() == Opcode.SITOFP && known.fitsSigned(source, CombineContext.WORD)
                ? b.sitofp(b.trunc(source, Type.I32), cast.type())
                : null;
    }
}
