package dev.wavesmith.run.fuzz;

import dev.wavesmith.ir.AtomicOperation;
import dev.wavesmith.ir.AtomicOrdering;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.AddressSpaces;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Random memory accesses. A work-item writes only bytes of its own, unless a barrier or an atomic orders the access. */
final class RandomAccesses {
    /** Each work-item has a row of the output, and each store in the program a cell in it. */
    static final int ROW_BYTES = 1 << 15;

    static final int GLOBAL = 1;
    static final int LOCAL = 3;
    static final int LOCAL_WORDS_PER_ITEM = 4;

    private static final int CELL_BYTES = 64;
    private static final int PRIVATE_WORDS = 16;
    private static final int INPUT_ELEMENTS = 64;
    private static final List<AtomicOperation> INTEGER_ATOMICS = Arrays.stream(AtomicOperation.values())
            .filter(operation -> !operation.isFloat()
                    && operation != AtomicOperation.USUB_COND
                    && operation != AtomicOperation.USUB_SAT)
            .toList();

    /** Memory that only this work-item uses, and that is all defined. */
    private record Area(Value pointer, int bytes) {}

    private final Builder b;
    private final Dice dice;
    private final RandomExpressions expressions;
    private final Value input;
    private final Value row;
    private final List<Area> areas = new ArrayList<>();
    private int cells;

    RandomAccesses(Builder b, Dice dice, RandomExpressions expressions, Value input, Value row) {
        this.b = b;
        this.dice = dice;
        this.expressions = expressions;
        this.input = input;
        this.row = row;
        if (dice.has(Dice.Feature.PRIVATE_MEMORY)) {
            addArea(b.alloca(b.types().array(Type.I32, PRIVATE_WORDS)).setAlignment(16), PRIVATE_WORDS);
        }
        if (dice.has(Dice.Feature.ATOMICS) || dice.has(Dice.Feature.FLAT_POINTERS)) {
            areas.add(new Area(nextCell(), CELL_BYTES));
        }
    }

    /** Fills memory of this work-item's own, and uses it from now on. */
    void addArea(Value pointer, int words) {
        for (int word = 0; word < words; word++) {
            b.store(expressions.operand(Type.I32), b.pointerAdd(pointer, (long) word * Integer.BYTES));
        }
        areas.add(new Area(pointer, words * Integer.BYTES));
    }

    Value input() {
        return input;
    }

    Value nextCell() {
        return b.pointerAdd(row, (long) CELL_BYTES * (cells++ % (ROW_BYTES / CELL_BYTES)));
    }

    /** Stores a value where the check will see it. */
    void observe(Value value) {
        Type type = value.type();
        Value stored = isWholeBytes(type)
                ? expressions.withoutNan(value)
                : b.zext(
                        value,
                        type.withScalar(
                                b.types().integer(Math.ceilDiv(type.scalar().bits(), Byte.SIZE) * Byte.SIZE)));
        b.store(stored, nextCell(), dice.percent(80) ? 16 : 1L << dice.below(3));
    }

    private static boolean isWholeBytes(Type type) {
        return type.scalar().bits() % Byte.SIZE == 0;
    }

    Value loadInput(Type wanted) {
        Type type = isWholeBytes(wanted) ? wanted : Type.I32;
        Value index = dice.percent(30) ? b.i32(dice.below(INPUT_ELEMENTS)) : expressions.below(INPUT_ELEMENTS);
        if (dice.percent(25)) {
            return expressions.withoutNan(b.load(type, b.pointerAdd(input, index), 1));
        }
        Value element = b.gep(type, input, dice.percent(50) ? index : b.zext(index, Type.I64));
        long offset = dice.percent(30) ? (dice.below(256) - 64L) * CELL_BYTES : 0;
        return expressions.withoutNan(b.load(type, b.pointerAdd(element, offset)));
    }

    /** Writes and then reads the work-item's own memory. */
    Value useOwnMemory() {
        if (areas.isEmpty()) {
            return loadInput(Type.I32);
        }
        Type type = accessType();
        Value pointer = ownElement(type);
        boolean mayBeAtomic = dice.has(Dice.Feature.ATOMICS)
                && pointer.type().addressSpace() != b.dataLayout().allocaAddressSpace()
                && pointer.type() != pointerInto(AddressSpaces.Region.FLAT);
        if (mayBeAtomic && (type == Type.I32 || type == Type.I64)) {
            return atomic(pointer, type);
        }
        b.store(expressions.withoutNan(expressions.operand(type)), pointer)
                .setFlags(dice.percent(15) ? Flags.VOLATILE : 0);
        Type loaded = accessType();
        return expressions.withoutNan(b.load(loaded, ownElement(loaded)));
    }

    private Type accessType() {
        Type type = dice.type();
        return isWholeBytes(type) && type.bits() <= LOCAL_WORDS_PER_ITEM * Integer.SIZE ? type : Type.I32;
    }

    private Value atomic(Value pointer, Type type) {
        AtomicOrdering ordering = dice.percent(70) ? AtomicOrdering.MONOTONIC : AtomicOrdering.SEQ_CST;
        if (dice.percent(25)) {
            Value expected = dice.percent(50) ? b.load(type, pointer) : expressions.operand(type);
            Value pair = b.cmpxchg(
                    pointer, expected, expressions.operand(type), ordering, AtomicOrdering.MONOTONIC, "agent");
            expressions.keep(b.extractValue(pair, 1));
            return b.extractValue(pair, 0);
        }
        return b.atomicRmw(dice.oneOf(INTEGER_ATOMICS), pointer, expressions.operand(type), ordering, "agent");
    }

    private Value ownElement(Type type) {
        Value first = element(dice.oneOf(areas), type);
        if (!dice.has(Dice.Feature.FLAT_POINTERS) || dice.percent(50)) {
            return first;
        }
        Value second = element(dice.oneOf(areas), type);
        return b.select(
                expressions.condition(),
                b.addrSpaceCast(first, pointerInto(AddressSpaces.Region.FLAT)),
                b.addrSpaceCast(second, pointerInto(AddressSpaces.Region.FLAT)));
    }

    private Value element(Area area, Type type) {
        int count = Math.max(1, area.bytes() / (int) b.dataLayout().allocationSize(type));
        return b.gep(type, area.pointer(), dice.percent(40) ? b.i32(dice.below(count)) : expressions.below(count));
    }

    /** Loads many values that must all be kept until they are used: from each lane's own address, or from one. */
    List<Value> loadMany(int count, boolean uniform) {
        Value base = uniform
                ? b.module().triple().isAmdgcn()
                        ? b.addrSpaceCast(input, pointerInto(AddressSpaces.Region.CONSTANT))
                        : input
                : b.gep(Type.I32, input, expressions.below(INPUT_ELEMENTS));
        Type type = dice.oneOf(List.of(Type.I32, Type.I32, Type.I64, b.types().vector(Type.I32, 4)));
        List<Value> values = new ArrayList<>();
        for (int words = 0; words < count; words += type.bits() / Integer.SIZE) {
            values.add(b.load(type, b.pointerAdd(base, (long) words * Integer.BYTES), Integer.BYTES)
                    .setFlags(uniform ? 0 : Flags.VOLATILE));
        }
        return values;
    }

    private Type pointerInto(AddressSpaces.Region region) {
        return b.types().pointer(AddressSpaces.of(b.module()).numberOf(region));
    }
}
