package dev.wavesmith.optimizer.memory;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.analysis.ControlFlow;
import dev.wavesmith.ir.pass.FunctionPass;
import dev.wavesmith.optimizer.analysis.Address;
import dev.wavesmith.optimizer.analysis.BitFacts;
import dev.wavesmith.optimizer.analysis.KnownBits;
import dev.wavesmith.optimizer.analysis.Patterns;
import dev.wavesmith.optimizer.analysis.TargetModel;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites every scalar getelementptr as at most two that count bytes: one adds a computed offset of the index width,
 * and the outer one a constant, which selection folds into the access. Constants inside the indices are taken out as
 * well, where that cannot change the value, so that value numbering finds one base for neighbouring elements.
 */
public final class LowerAddressArithmetic implements FunctionPass {
    /** A larger constant fits in no instruction, so it is cheaper where it is. */
    private static final long MAX_EXTRACTED_OFFSET = 1 << 16;

    /** Nothing is remembered, and the constants of an index lie near its top. */
    private static final int MAX_DEPTH = 4;

    /** Each address of a block may search them all. */
    private static final int MAX_SUMS = 64;

    private final TargetModel target;

    public LowerAddressArithmetic(TargetModel target) {
        this.target = target;
    }

    @Override
    public void run(Function function) {
        KnownBits known = new KnownBits(target);
        for (Block block : ControlFlow.of(function).order().blocks()) {
            List<Instruction> accessedSums = null;
            for (Instruction instruction : block) {
                if (instruction.opcode() == Opcode.GETELEMENTPTR
                        && instruction.type().isPointer()) {
                    accessedSums = accessedSums == null ? accessedSums(instruction) : accessedSums;
                    new Lowering(instruction, known, accessedSums).run();
                }
            }
        }
    }

    /** The {@code add nsw} that index the accesses from here to the end of the block. If one wrapped, that would be undefined. */
    private static List<Instruction> accessedSums(Instruction start) {
        List<Instruction> sums = new ArrayList<>();
        for (Instruction access = start;
                access != null
                        && sums.size() < MAX_SUMS
                        && !(access.opcode() == Opcode.CALL && access.hasSideEffects());
                access = access.next()) {
            Instruction gep =
                    access.opcode().isMemoryAccess() ? Patterns.match(access.pointer(), Opcode.GETELEMENTPTR) : null;
            Value index = gep == null ? null : gep.operand(gep.operandCount() - 1);
            if (index instanceof Instruction cast && cast.opcode().isCast()) {
                index = cast.operand(0);
            }
            if (index instanceof Instruction sum && sum.opcode() == Opcode.ADD && sum.has(Flags.NSW)) {
                sums.add(sum);
            }
        }
        return sums;
    }

    private static final class Lowering {
        private final Instruction gep;
        private final KnownBits known;
        private final List<Instruction> accessedSums;
        private final Builder b;
        private final Type indexType;
        private long constant;

        /** Whether a constant was taken from an index or from the base, so that the sum is done in a new order. */
        private boolean reordered;

        /** Whether the gep's promise of no unsigned wrap covers each of the new terms. */
        private boolean termsAreUnsigned = true;

        Lowering(Instruction gep, KnownBits known, List<Instruction> accessedSums) {
            this.accessedSums = accessedSums;
            this.gep = gep;
            this.known = known;
            this.b = Builder.before(gep);
            this.indexType = b.indexType(gep.type());
        }

        void run() {
            constant = Address.constantOffset(gep, b.dataLayout());
            long[] strides = Address.strides(gep, b.dataLayout());
            Value offset = null;
            for (int i = 1; i < strides.length; i++) {
                if (strides[i] != 0 && !(gep.operand(i) instanceof ConstantInt)) {
                    Value term = term(gep.operand(i), strides[i]);
                    offset = offset == null ? term : b.add(offset, term);
                }
            }
            Value base = gep.operand(0);
            int flags = gep.flags();
            Instruction inner = Patterns.match(base, Opcode.GETELEMENTPTR);
            if (inner != null
                    && inner.sourceType() == Type.I8
                    && inner.operandCount() == 2
                    && inner.operand(1) instanceof ConstantInt earlier
                    && (offset == null || isSmall(earlier.signedValue()))) {
                base = inner.operand(0);
                constant += earlier.signedValue();
                flags &= inner.flags();
                reordered = true;
            }
            if (!reordered && gep.operandCount() == 2) {
                gep.setSourceType(Type.I8).setOperand(1, offset != null ? offset : b.constant(indexType, constant));
                return;
            }
            flags = survivingFlags(flags, offset);
            Value address = offset == null ? base : b.pointerAdd(base, offset).setFlags(flags);
            Value result = constant == 0
                    ? address
                    : b.pointerAdd(address, b.constant(indexType, constant)).setFlags(flags);
            gep.replaceWith(result);
        }

        /** The address between the two steps lies within the same bounds if both steps go forwards. */
        private int survivingFlags(int flags, @Nullable Value offset) {
            if (offset == null || (constant == 0 && !reordered)) {
                return reordered ? flags & ~Flags.NUSW : flags;
            }
            if ((flags & Flags.NUW) != 0 && termsAreUnsigned) {
                return flags;
            }
            boolean goesForwards = constant >= 0 && known.isNonNegative(offset);
            return (flags & Flags.INBOUNDS) != 0 && goesForwards ? Flags.INBOUNDS | Flags.NUW : 0;
        }

        /** The index times the stride, less whatever was added to the constant. */
        private Value term(Value index, long stride) {
            Value value = index;
            Opcode extension = Opcode.SEXT;
            boolean eitherExtension = false;
            if (index instanceof Instruction cast && (cast.opcode() == Opcode.ZEXT || cast.opcode() == Opcode.SEXT)) {
                value = cast.operand(0);
                extension = cast.opcode();
                eitherExtension = cast.has(Flags.NNEG);
            }
            if (value.type().bits() >= indexType.bits()) {
                return scale(b.trunc(withoutConstant(value, stride, 0), indexType), stride);
            }
            if (eitherExtension
                    && value instanceof Instruction sum
                    && !cannotWrap(sum, Opcode.ZEXT)
                    && takeConstant(sum, Opcode.SEXT, stride)) {
                return extended(sum.operand(0), Opcode.SEXT, stride);
            }
            if (value instanceof Instruction sum && takeConstant(sum, extension, stride)) {
                return extended(sum.operand(0), extension, stride);
            }
            Instruction signedSum =
                    extension == Opcode.SEXT || eitherExtension ? Patterns.match(value, Opcode.ADD) : null;
            Value rest = signedSum != null && signedSum.has(Flags.NSW) ? takeNestedConstant(signedSum, stride) : null;
            if (rest != null) {
                return extended(rest, Opcode.SEXT, stride);
            }
            return scale(b.sextOrTrunc(index, indexType), stride);
        }

        /** Makes {@code x + y} of {@code (x + c) + y}, if that cannot wrap either. */
        private @Nullable Value takeNestedConstant(Instruction sum, long stride) {
            for (int side = 0; side < 2; side++) {
                if (sum.operand(side) instanceof Instruction inner
                        && cannotWrap(inner, Opcode.SEXT)
                        && inner.operand(1) instanceof ConstantInt addend) {
                    Value x = inner.operand(0);
                    Value y = sum.operand(1 - side);
                    long clearBits = BitFacts.mask(Math.min(known.trailingZeros(x), known.trailingZeros(y)));
                    boolean cannotCarry = !addend.isNegative() && (addend.signedValue() & ~clearBits) == 0;
                    if ((cannotCarry || isSumAccessed(x, y)) && take(inner, addend.signedValue(), stride)) {
                        termsAreUnsigned = false;
                        return b.add(x, y).setFlags(Flags.NSW);
                    }
                }
            }
            return null;
        }

        private boolean isSumAccessed(Value x, Value y) {
            for (Instruction sum : accessedSums) {
                if ((sum.operand(0) == x && sum.operand(1) == y) || (sum.operand(0) == y && sum.operand(1) == x)) {
                    return true;
                }
            }
            return false;
        }

        private Value extended(Value narrow, Opcode extension, long stride) {
            Value rest = narrow;
            for (int i = 0;
                    i < MAX_DEPTH && rest instanceof Instruction sum && takeConstant(sum, extension, stride);
                    i++) {
                rest = sum.operand(0);
            }
            return scale(b.cast(extension, rest, indexType), stride);
        }

        /** Takes the constant of a sum that is extended to the index width, if the sum cannot wrap first. */
        private boolean takeConstant(Instruction sum, Opcode extension, long stride) {
            if (!Patterns.isAddition(sum)
                    || !(sum.operand(1) instanceof ConstantInt addend)
                    || !cannotWrap(sum, extension)) {
                return false;
            }
            return take(sum, extension == Opcode.ZEXT ? addend.unsignedValue() : addend.signedValue(), stride);
        }

        private boolean take(Instruction sum, long addend, long stride) {
            if (!isSmall(addend) || !isSmall(addend * stride)) {
                return false;
            }
            constant += addend * stride;
            reordered = true;
            termsAreUnsigned &= addend >= 0 && cannotWrap(sum, Opcode.ZEXT);
            return true;
        }

        private boolean cannotWrap(Instruction sum, Opcode extension) {
            if (!Patterns.isAddition(sum) || sum.opcode() == Opcode.OR) {
                return Patterns.isAddition(sum);
            }
            if (extension == Opcode.ZEXT) {
                return sum.has(Flags.NUW)
                        || (known.isNonNegative(sum.operand(0)) && known.isNonNegative(sum.operand(1)));
            }
            return sum.has(Flags.NSW) || (known.signBits(sum.operand(0)) > 1 && known.signBits(sum.operand(1)) > 1);
        }

        /** At the index width or above, wrapping does no harm, and constants can be taken from deeper down. */
        private Value withoutConstant(Value value, long stride, int depth) {
            if (depth == MAX_DEPTH
                    || !(value instanceof Instruction operation)
                    || !operation.opcode().isIntegerBinary()
                    || !KnownBits.tracks(value.type())) {
                return value;
            }
            Value left = operation.operand(0);
            Value right = operation.operand(1);
            if (Patterns.isAddition(operation) && right instanceof ConstantInt addend) {
                return take(operation, addend.signedValue(), stride) ? withoutConstant(left, stride, depth + 1) : value;
            }
            int shift = Patterns.shiftAmount(operation, Opcode.SHL);
            if (Patterns.isAddition(operation) && (depth == 0 || operation.hasOneUse())) {
                left = withoutConstant(left, stride, depth + 1);
                right = withoutConstant(right, stride, depth + 1);
            } else if (shift >= 0) {
                left = withoutConstant(left, stride << shift, depth + 1);
            } else if (operation.opcode() == Opcode.MUL && right instanceof ConstantInt factor) {
                left = withoutConstant(left, stride * factor.signedValue(), depth + 1);
            }
            if (left == operation.operand(0) && right == operation.operand(1)) {
                return value;
            }
            termsAreUnsigned &= operation.has(Flags.NUW);
            return b.binary(Patterns.isAddition(operation) ? Opcode.ADD : operation.opcode(), left, right);
        }

        private Value scale(Value index, long stride) {
            if (stride == 1) {
                return index;
            }
            return Long.bitCount(stride) == 1 ? b.shl(index, Long.numberOfTrailingZeros(stride)) : b.mul(index, stride);
        }

        private static boolean isSmall(long offset) {
            return offset > -MAX_EXTRACTED_OFFSET && offset < MAX_EXTRACTED_OFFSET;
        }
    }
}
