package dev.wavesmith.optimizer.combine;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.optimizer.analysis.BitFacts;
import dev.wavesmith.optimizer.analysis.KnownBits;
import dev.wavesmith.optimizer.analysis.Patterns;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Bits that are moved about by masks and shifts. Layouts of tensors take a lane's number apart bit by bit and put the
 * pieces together again; pieces that move by the same distance are joined into one mask and one shift.
 */
final class BitFieldRules {
    /** A field takes a shift, a mask and a shift, and may be cut from another such. */
    private static final int MAX_DEPTH = 6;

    /** Every piece is held against every other. A lane's number has six bits. */
    private static final int MAX_PIECES = 8;

    private final Builder b;
    private final KnownBits known;
    private final List<Value> pieces = new ArrayList<>();

    /**
     * The bits of {@code source}, moved left by {@code shift}, that lie under {@code mask}.
     *
     * @param freed how many instructions die once nothing needs the value that this describes
     */
    private record Field(Value source, int shift, long mask, int freed) {}

    BitFieldRules(CombineContext context) {
        this.b = context.builder;
        this.known = context.known;
    }

    /** Shortens a chain of masks and shifts. */
    @Nullable
    Value chain(Instruction last) {
        if (!isStep(last) || !isStep(last.operand(0))) {
            return null;
        }
        Field field = fieldOf(last, true, 0);
        return cost(field) < field.freed || cost(field) <= 1 ? build(field) : null;
    }

    /** Joins two fields of one value among the operands of a tree of {@code xor} and disjoint {@code or}. */
    @Nullable
    Value join(Instruction root) {
        if (!isUnion(root) || root.type() == Type.I1) {
            return null;
        }
        pieces.clear();
        collect(root, 0);
        Field[] fields = new Field[pieces.size()];
        for (int i = 0; i < fields.length; i++) {
            fields[i] = fieldOf(pieces.get(i), hasOneUse(pieces.get(i)), 0);
            for (int j = 0; j < i; j++) {
                if (fields[i].source == fields[j].source && fields[i].shift == fields[j].shift) {
                    Field joined = new Field(fields[i].source, fields[i].shift, fields[i].mask ^ fields[j].mask, 0);
                    if (cost(joined) <= fields[i].freed + fields[j].freed + 1) {
                        pieces.remove(i);
                        pieces.set(j, build(joined));
                        return pieces.stream().reduce(b::xor).orElseThrow();
                    }
                }
            }
        }
        return null;
    }

    /** A choice between 0 and a constant, by one bit of a value, needs no comparison. */
    @Nullable
    Value select(Instruction select) {
        Instruction test = Patterns.match(select.operand(0), Opcode.ICMP);
        if (test == null
                || !test.predicate().isEquality()
                || !Patterns.isZero(test.operand(1))
                || select.type() != Type.I32
                || test.operand(0).type() != Type.I32) {
            return null;
        }
        int ifClear = test.predicate() == Predicate.EQ ? 1 : 2;
        long bit = known.of(test.operand(0)).unsignedMaximum();
        if (Long.bitCount(bit) != 1
                || !Patterns.isZero(select.operand(ifClear))
                || !(select.operand(3 - ifClear) instanceof ConstantInt ifSet)) {
            return null;
        }
        int distance = Long.numberOfTrailingZeros(ifSet.unsignedValue()) - Long.numberOfTrailingZeros(bit);
        if (Long.bitCount(ifSet.unsignedValue()) == 1) {
            return shifted(test.operand(0), distance);
        }
        int top = CombineContext.WORD - 1;
        return b.and(b.ashr(shifted(test.operand(0), top - Long.numberOfTrailingZeros(bit)), top), ifSet);
    }

    private void collect(Instruction union, int depth) {
        for (int i = 0; i < 2; i++) {
            if (union.operand(i) instanceof Instruction inner
                    && inner.hasOneUse()
                    && isUnion(inner)
                    && depth < MAX_DEPTH
                    && pieces.size() < MAX_PIECES) {
                collect(inner, depth + 1);
            } else {
                pieces.add(union.operand(i));
            }
        }
    }

    private static boolean isUnion(Instruction instruction) {
        return instruction.is(Opcode.XOR) || (instruction.is(Opcode.OR) && instruction.has(Flags.DISJOINT));
    }

    private static boolean isStep(Value value) {
        return (value.is(Opcode.AND) && ((Instruction) value).operand(1) instanceof ConstantInt)
                || Patterns.shiftAmount(value, Opcode.SHL) >= 0
                || Patterns.shiftAmount(value, Opcode.LSHR) >= 0;
    }

    private static boolean hasOneUse(Value value) {
        return value instanceof Instruction instruction && instruction.hasOneUse();
    }

    private Field fieldOf(Value value, boolean dies, int depth) {
        long all = BitFacts.mask(value.type().bits());
        if (depth == MAX_DEPTH || !isStep(value)) {
            return new Field(value, 0, all, 0);
        }
        Instruction step = (Instruction) value;
        Field inner = fieldOf(step.operand(0), dies && hasOneUse(step.operand(0)), depth + 1);
        long constant = ((ConstantInt) step.operand(1)).unsignedValue();
        int freed = dies ? inner.freed + 1 : 0;
        return switch (step.opcode()) {
            case AND -> new Field(inner.source, inner.shift, inner.mask & constant, freed);
            case SHL -> new Field(inner.source, inner.shift + (int) constant, inner.mask << constant & all, freed);
            default -> new Field(inner.source, inner.shift - (int) constant, inner.mask >>> constant, freed);
        };
    }

    private int cost(Field field) {
        return (field.shift == 0 ? 0 : 1) + (needsMask(field) ? 1 : 0);
    }

    private boolean needsMask(Field field) {
        long possible = known.of(field.source).unsignedMaximum();
        long moved = field.shift >= 0 ? possible << field.shift : possible >>> -field.shift;
        return (moved & ~field.mask & BitFacts.mask(field.source.type().bits())) != 0;
    }

    private Value build(Field field) {
        if (field.mask == 0) {
            return b.zero(field.source.type());
        }
        // The orders that one instruction does: a field extraction, and a shift into a sum or a union.
        if (field.shift > 0 && needsMask(field)) {
            return b.shl(b.and(field.source, field.mask >>> field.shift), field.shift);
        }
        Value moved = shifted(field.source, field.shift);
        return needsMask(field) ? b.and(moved, field.mask) : moved;
    }

    private Value shifted(Value value, int left) {
        return left == 0 ? value : left > 0 ? b.shl(value, left) : b.lshr(value, -left);
    }
}
