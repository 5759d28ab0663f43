package dev.wavesmith.optimizer.analysis;

import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.ConstantExpression;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.LocalValue;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.optimizer.analysis.LinearForm.Extension;
import dev.wavesmith.optimizer.analysis.LinearForm.Term;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Writes integers and addresses as {@link LinearForm}s. It looks through an extension only as far as the arithmetic below
 * cannot wrap. Answers are computed on demand and kept, and hold as those of {@link KnownBits} do.
 */
public final class LinearForms {
    /** Passes ask in program order, so what lies deeper has nearly always been answered. */
    private static final int MAX_DEPTH = 16;
    /** Below this, products and sums of eight ranges cannot overflow. */
    private static final long SMALL = 1L << 28;

    /** No access gains from more. */
    private static final long LARGEST_ALIGNMENT = 64;

    private final DataLayout layout;
    private final KnownBits known;

    // The form of the value itself, of its sign extension, and of its zero extension.
    private final Memo<LinearForm> plain = new Memo<>();
    private final Memo<LinearForm> signed = new Memo<>();
    private final Memo<LinearForm> unsigned = new Memo<>();

    LinearForms(DataLayout layout, KnownBits known) {
        this.layout = layout;
        this.known = known;
    }

    /** Whether {@link #of} accepts values of this type. */
    public static boolean tracks(Type type) {
        return type.isPointer() || KnownBits.tracks(type);
    }

    public LinearForm of(Value value) {
        return of(value, Extension.NONE, 0);
    }

    /** The largest power of two that is known to divide an address. */
    public long alignmentOf(Value pointer) {
        LinearForm form = of(pointer);
        long bits = form.constant() | alignmentOfBase(Objects.requireNonNull(form.base()));
        for (int i = 0; i < form.termCount(); i++) {
            Term term = form.term(i);
            bits |= term.factor() << Math.min(known.trailingZeros(term.atom()), Integer.SIZE);
        }
        return Long.lowestOneBit(bits | LARGEST_ALIGNMENT);
    }

    /** A number with as many clear bits at its end as the pointer. */
    private long alignmentOfBase(Value base) {
        return switch (base) {
            case GlobalVariable variable -> Math.max(1, variable.alignment());
            case Argument argument -> argument.attributes().alignment();
            case Instruction alloca when alloca.is(Opcode.ALLOCA) -> alloca.alignment();
            case Instruction cast
            when cast.is(Opcode.INTTOPTR) -> 1L << Math.min(known.trailingZeros(cast.operand(0)), Integer.SIZE);
            case ConstantExpression cast
            when cast.opcode() == Opcode.INTTOPTR && cast.operand(0) instanceof ConstantInt address ->
                address.signedValue();
            default -> 1;
        };
    }

    void forget() {
        plain.clear();
        signed.clear();
        unsigned.clear();
    }

    /** Whether the bytes at two addresses with one base certainly differ. */
    boolean areApart(LinearForm first, long firstBytes, LinearForm second, long secondBytes) {
        long least = second.distanceFrom(first);
        long most = least;
        int periodBits = first.width();
        boolean isBounded = Math.abs(least) < SMALL;
        for (int i = 0, j = 0; i < first.termCount() || j < second.termCount(); ) {
            int order = i == first.termCount()
                    ? 1
                    : j == second.termCount() ? -1 : first.term(i).compareAtom(second.term(j));
            Term term = order <= 0 ? first.term(i) : second.term(j);
            long factor = (order >= 0 ? second.term(j++).factor() : 0)
                    - (order <= 0 ? first.term(i++).factor() : 0);
            if (factor != 0) {
                BitFacts bits = known.of(term.atom());
                periodBits = Math.min(periodBits, Long.numberOfTrailingZeros(factor) + bits.trailingZeros());
                long maximum = bits.unsignedMaximum();
                isBounded &= bits.isNonNegative() && maximum < SMALL && factor > -SMALL && factor < SMALL;
                least += factor * (factor < 0 ? maximum : bits.ones());
                most += factor * (factor < 0 ? bits.ones() : maximum);
            }
        }
        if (isBounded && least > -SMALL && most < SMALL && (least >= firstBytes || most <= -secondBytes)) {
            return true;
        }
        // The distance is known modulo a power of two.
        long period = 1L << Math.min(periodBits, Long.SIZE - 2);
        long phase = second.distanceFrom(first) & (period - 1);
        return phase >= firstBytes && period - phase >= secondBytes;
    }

    private LinearForm of(Value value, Extension wanted, int depth) {
        if (value instanceof ConstantInt constant) {
            return LinearForm.ofConstant(
                    wanted == Extension.UNSIGNED ? constant.unsignedValue() : constant.signedValue(),
                    widthOf(value, wanted));
        }
        if (!(value instanceof LocalValue local)) {
            Address address = value.type().isPointer() ? Address.of(value, layout) : new Address(value, 0);
            return LinearForm.ofBase(address.base(), address.offset(), widthOf(value, wanted));
        }
        Extension extension = wanted == Extension.UNSIGNED && known.isNonNegative(value) ? Extension.SIGNED : wanted;
        Memo<LinearForm> table =
                extension == Extension.NONE ? plain : extension == Extension.SIGNED ? signed : unsigned;
        LinearForm form = table.get(local);
        if (form == null && depth < MAX_DEPTH && local instanceof Instruction instruction && !instruction.isErased()) {
            form = takeApart(instruction, extension, depth + 1);
            form = form != null ? form : whole(local, extension);
            table.put(local, form);
        }
        return form != null ? form : whole(local, extension);
    }

    private LinearForm whole(LocalValue value, Extension extension) {
        int width = widthOf(value, extension);
        return value.type().isPointer()
                ? LinearForm.ofBase(value, 0, width)
                : LinearForm.ofAtom(value, extension, width);
    }

    private int widthOf(Value value, Extension extension) {
        Type type = value.type();
        if (type.isPointer()) {
            return Math.min(Long.SIZE, layout.indexBits(type.addressSpace()));
        }
        return extension == Extension.NONE ? type.bits() : Long.SIZE;
    }

    private @Nullable LinearForm takeApart(Instruction instruction, Extension extension, int depth) {
        return switch (instruction.opcode()) {
            case GETELEMENTPTR -> address(instruction, depth);
            case SEXT ->
                extension == Extension.UNSIGNED ? null : extended(instruction, extension, Extension.SIGNED, depth);
            case ZEXT ->
                extended(
                        instruction,
                        extension,
                        instruction.has(Flags.NNEG) ? Extension.SIGNED : Extension.UNSIGNED,
                        depth);
            case ADD, OR, SUB, MUL, SHL -> arithmetic(instruction, extension, depth);
            default -> null;
        };
    }

    private @Nullable LinearForm address(Instruction gep, int depth) {
        LinearForm start = of(gep.operand(0), Extension.NONE, depth);
        int width = start.width();
        LinearForm sum = start.plus(LinearForm.ofConstant(Address.constantOffset(gep, layout), width), 1);
        long[] strides = Address.hasConstantIndices(gep) ? new long[0] : Address.strides(gep, layout);
        for (int i = 1; i < strides.length && sum != null; i++) {
            Value index = gep.operand(i);
            if (index instanceof LocalValue && index.type().bits() <= width) {
                sum = sum.plus(
                        of(index, index.type().bits() < width ? Extension.SIGNED : Extension.NONE, depth), strides[i]);
            } else if (!(index instanceof ConstantInt)) {
                return null;
            }
        }
        return sum == null ? null : sum.trusting(gep.flags() != 0);
    }

    private @Nullable LinearForm extended(Instruction cast, Extension outer, Extension inner, int depth) {
        if (!(cast.operand(0) instanceof LocalValue source)) {
            return null;
        }
        LinearForm form = LinearForm.ofConstant(0, widthOf(cast, outer)).plus(of(source, inner, depth), 1);
        return form == null ? null : form.trusting(cast.flags() != 0 && !known.isNonNegative(source));
    }

    private @Nullable LinearForm arithmetic(Instruction operation, Extension extension, int depth) {
        Value left = operation.operand(0);
        Value right = operation.operand(1);
        Opcode opcode = operation.opcode();
        boolean scales = opcode == Opcode.MUL || opcode == Opcode.SHL;
        int shift = Patterns.shiftAmount(operation, Opcode.SHL);
        boolean isLinear = switch (opcode) {
            case OR -> operation.has(Flags.DISJOINT);
            case MUL -> right instanceof ConstantInt;
            case SHL -> shift >= 0;
            default -> true;
        };
        if (!isLinear
                || !(left instanceof LocalValue || left instanceof ConstantInt)
                || !(right instanceof LocalValue || right instanceof ConstantInt)) {
            return null;
        }
        int proved = extension == Extension.NONE && operation.flags() == 0 ? 0 : known.provenFlags(operation);
        if (extension != Extension.NONE && !commutesWith(operation, extension, operation.flags() | proved)) {
            return null;
        }
        LinearForm first = of(left, extension, depth);
        LinearForm form = scales
                ? LinearForm.ofConstant(0, first.width())
                        .plus(
                                first,
                                shift >= 0
                                        ? 1L << shift
                                        : of(right, extension, depth).constant())
                : first.plus(of(right, extension, depth), opcode == Opcode.SUB ? -1 : 1);
        return form == null ? null : form.trusting((operation.flags() & ~proved) != 0);
    }

    /** Whether extending the operands gives the same as extending the result. */
    private boolean commutesWith(Instruction operation, Extension extension, int flags) {
        if (operation.is(Opcode.OR) || (flags & (extension == Extension.SIGNED ? Flags.NSW : Flags.NUW)) != 0) {
            return true;
        }
        return operation.is(Opcode.ADD) && (flags & Flags.NUW) != 0 && known.isNonNegative(operation);
    }
}
