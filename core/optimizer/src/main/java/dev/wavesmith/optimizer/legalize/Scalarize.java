package dev.wavesmith.optimizer.legalize;

import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Undefined;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.pass.FunctionPass;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;

/**
 * Replaces operations on vectors by one for each lane. Afterwards a vector of a chosen type is only the result or an
 * operand of a load, store or call, and is taken apart or built next to it with constant indices. Lanes that nothing
 * uses are left for dead-code elimination.
 */
public final class Scalarize implements FunctionPass {
    private final Predicate<Type> chosen;
    private final boolean packs;
    private final Predicate<Instruction> worksOnPairs;

    /**
     * @param chosen which vector types to split
     * @param packs whether lanes of 8 and 16 bits stay side by side in 32-bit words where that costs nothing: in phis,
     *     selects and bitwise operations, and at the instructions that keep their vectors
     * @param worksOnPairs which operations a target that packs can do on the two 16-bit lanes of a word at once
     */
    Scalarize(Predicate<Type> chosen, boolean packs, Predicate<Instruction> worksOnPairs) {
        this.chosen = chosen;
        this.packs = packs;
        this.worksOnPairs = worksOnPairs;
    }

    @Override
    public void run(Function function) {
        new Lanes(function).run();
    }

    private final class Lanes extends Splitting {
        Lanes(Function function) {
            super(function, type -> type.isVector() && chosen.test(type));
        }

        private boolean isPackable(Type type) {
            int laneBits = type.scalar().bits();
            return packs && (laneBits == Byte.SIZE || laneBits == Short.SIZE) && type.lanes() > 1;
        }

        @Override
        Value[] takeApart(Value value) {
            Type type = value.type();
            if (value instanceof Constant || !isPackable(type)) {
                return Words.lanes(b, value);
            }
            int count = Words.count(type.bits());
            Value padded =
                    Words.withLanes(b, value, count * Words.BITS / type.scalar().bits());
            Value[] words = Words.lanes(b, b.bitcast(padded, b.types().scalarOrVector(Type.I32, count)));
            return PackedLanes.unpack(b, words, type);
        }

        @Override
        Value putTogether(Value[] lanes, Type type) {
            return isPackable(type)
                    ? Words.assemble(b, PackedLanes.pack(b, lanes), type)
                    : b.vector(Arrays.asList(lanes));
        }

        @Override
        List<Type> phiTypes(Type type) {
            return isPackable(type)
                    ? Collections.nCopies(Words.count(type.bits()), Type.I32)
                    : Collections.nCopies(type.lanes(), type.scalar());
        }

        @Override
        Value[] intoPhis(Value[] lanes, Type type) {
            return isPackable(type) ? PackedLanes.pack(b, lanes) : lanes;
        }

        @Override
        Value[] outOfPhis(Value[] pieces, Type type) {
            return isPackable(type) ? PackedLanes.unpack(b, pieces, type) : pieces;
        }

        @Override
        boolean rewrite(Instruction instruction) {
            Value[] lanes = switch (instruction.opcode()) {
                case EXTRACTELEMENT -> new Value[] {extract(instruction)};
                case INSERTELEMENT -> insert(instruction);
                case SHUFFLEVECTOR -> shuffle(instruction);
                case BITCAST -> bitcast(instruction);
                case CALL -> instruction.intrinsic().isElementWise() ? laneByLane(instruction) : null;
                case LOAD, STORE, ATOMICRMW, CMPXCHG, RET, EXTRACTVALUE, INSERTVALUE, VA_ARG -> null;
                default -> laneByLane(instruction);
            };
            if (lanes == null) {
                return false;
            }
            Type type = instruction.type();
            if (isIllegal(type)) {
                define(instruction, lanes);
            } else {
                instruction.replaceWith(type.isVector() ? b.vector(Arrays.asList(lanes)) : lanes[0]);
            }
            return true;
        }

        private Value[] lanesOf(Value value) {
            return isIllegal(value.type()) ? parts(value) : Words.lanes(b, value);
        }

        private Value extract(Instruction extract) {
            Value[] lanes = parts(extract.operand(0));
            Value index = extract.operand(1);
            if (index instanceof ConstantInt constant) {
                return Long.compareUnsigned(constant.unsignedValue(), lanes.length) < 0
                        ? lanes[(int) constant.unsignedValue()]
                        : b.poison(extract.type());
            }
            Value position = b.zextOrTrunc(index, Type.I32);
            if (!isPackable(extract.operand(0).type())) {
                return choose(lanes, position);
            }
            int laneBits = extract.type().bits();
            Value offset = b.shl(position, Integer.numberOfTrailingZeros(laneBits));
            Value[] words = PackedLanes.pack(b, lanes);
            Value word = choose(words, b.lshr(position, Integer.numberOfTrailingZeros(Words.BITS / laneBits)));
            return Words.assemble(b, new Value[] {b.lshr(word, b.and(offset, Words.BITS - 1))}, extract.type());
        }

        private Value choose(Value[] candidates, Value position) {
            Value result = candidates[0];
            for (int i = 1; i < candidates.length; i++) {
                result = b.select(isAt(position, i), candidates[i], result);
            }
            return result;
        }

        private Value isAt(Value position, int lane) {
            return b.icmp(dev.wavesmith.ir.Predicate.EQ, position, lane);
        }

        private Value[] insert(Instruction insert) {
            Value[] lanes = new Value[insert.type().lanes()];
            System.arraycopy(parts(insert.operand(0)), 0, lanes, 0, lanes.length);
            Value element = insert.operand(1);
            if (!(insert.operand(2) instanceof ConstantInt index)) {
                Value position = b.zextOrTrunc(insert.operand(2), Type.I32);
                for (int i = 0; i < lanes.length; i++) {
                    lanes[i] = b.select(isAt(position, i), element, lanes[i]);
                }
            } else if (Long.compareUnsigned(index.unsignedValue(), lanes.length) < 0) {
                lanes[(int) index.unsignedValue()] = element;
            }
            return lanes;
        }

        private Value[] shuffle(Instruction shuffle) {
            Value[] first = lanesOf(shuffle.operand(0));
            Value[] second = lanesOf(shuffle.operand(1));
            int[] mask = shuffle.indices();
            Value[] lanes = new Value[mask.length];
            for (int i = 0; i < lanes.length; i++) {
                if (mask[i] < 0) {
                    lanes[i] = b.poison(shuffle.type().scalar());
                } else {
                    lanes[i] = mask[i] < first.length ? first[mask[i]] : second[mask[i] - first.length];
                }
            }
            return lanes;
        }

        private Value[] bitcast(Instruction cast) {
            Value[] source = lanesOf(cast.operand(0));
            if (source.length != cast.type().lanes()) {
                return PackedLanes.unpack(b, PackedLanes.pack(b, source), cast.type());
            }
            Type element = cast.type().scalar();
            Value[] lanes = new Value[source.length];
            for (int i = 0; i < lanes.length; i++) {
                lanes[i] = reinterpret(source[i], element);
            }
            return lanes;
        }

        private Value reinterpret(Value lane, Type type) {
            if (lane instanceof Undefined) {
                return b.undef(type);
            }
            return lane.type() == type ? lane : Scalars.fromInteger(b, Scalars.toInteger(b, lane), type);
        }

        private Value[] laneByLane(Instruction instruction) {
            int count = instruction.is(Opcode.CALL) ? instruction.argumentCount() : instruction.operandCount();
            Value[][] operands = new Value[count][];
            for (int i = 0; i < count; i++) {
                operands[i] = lanesOf(instruction.operand(i));
            }
            if (worksOnWords(instruction, operands)) {
                return wordByWord(instruction, operands);
            }
            if (isPackable(instruction.type()) && worksOnPairs.test(instruction) && isMostlyPacked(operands)) {
                return pairByPair(instruction, operands);
            }
            Value[] lanes = new Value[instruction.type().lanes()];
            boolean goesDown = isBitwise(instruction) && packs;
            for (int i = 0; i < lanes.length; i++) {
                int lane = goesDown ? lanes.length - 1 - i : i;
                lanes[lane] = retyped(instruction, instruction.type().scalar(), column(operands, lane));
            }
            return lanes;
        }

        private static Value[] column(Value[][] operands, int lane) {
            Value[] column = new Value[operands.length];
            for (int i = 0; i < column.length; i++) {
                column[i] = operands[i][operands[i].length == 1 ? 0 : lane];
            }
            return column;
        }

        private Instruction retyped(Instruction instruction, Type type, Value[] operands) {
            if (!instruction.is(Opcode.CALL)) {
                return b.insert(instruction.copy(type, operands));
            }
            Instruction call = b.intrinsic(instruction.intrinsic(), type, operands);
            call.setAttachments(instruction.attachments());
            return call.setFlags(instruction.flags());
        }

        private static boolean isBitwise(Instruction instruction) {
            return instruction.is(Opcode.AND) || instruction.is(Opcode.OR) || instruction.is(Opcode.XOR);
        }

        private boolean worksOnWords(Instruction instruction, Value[][] operands) {
            if (!isPackable(instruction.type())) {
                return false;
            }
            boolean selectsWhole = instruction.is(Opcode.SELECT) && operands[0].length == 1;
            if (!selectsWhole && !isBitwise(instruction) && !instruction.is(Opcode.FREEZE)) {
                return false;
            }
            for (int i = selectsWhole ? 1 : 0; i < operands.length; i++) {
                if (!PackedLanes.isPacked(operands[i])) {
                    return false;
                }
            }
            return true;
        }

        /** Packing one operand costs no more than the second operation and the packing of the result would. */
        private static boolean isMostlyPacked(Value[][] operands) {
            int unpacked = 0;
            for (Value[] lanes : operands) {
                unpacked += PackedLanes.isPacked(lanes) ? 0 : 1;
            }
            return unpacked <= 1;
        }

        private Value[] pairByPair(Instruction instruction, Value[][] lanes) {
            Type pair = b.types().vector(instruction.type().scalar(), 2);
            Value[][] operands = new Value[lanes.length][];
            for (int i = 0; i < operands.length; i++) {
                operands[i] = PackedLanes.pack(b, lanes[i]);
            }
            Value[] words = new Value[operands[0].length];
            for (int word = 0; word < words.length; word++) {
                Value[] pairs = column(operands, word);
                for (int i = 0; i < pairs.length; i++) {
                    pairs[i] = b.bitcast(pairs[i], pair);
                }
                Instruction result = retyped(instruction, pair, pairs);
                // A spare lane holds anything, and must not make the word poison.
                words[word] = b.bitcast(result.setFlags(result.flags() & ~Flags.POISON_GENERATING), Type.I32);
            }
            return PackedLanes.unpack(b, words, instruction.type());
        }

        /** Goes from the highest word down. Either order would do: this one only breaks the tie as llc does. */
        private Value[] wordByWord(Instruction instruction, Value[][] lanes) {
            Value[][] operands = new Value[lanes.length][];
            for (int i = 0; i < operands.length; i++) {
                operands[i] = lanes[i].length == 1 ? lanes[i] : PackedLanes.pack(b, lanes[i]);
            }
            Value[] words = new Value[Words.count(instruction.type().bits())];
            for (int i = words.length - 1; i >= 0; i--) {
                words[i] = b.insert(instruction.copy(Type.I32, column(operands, i)))
                        .setFlags(0);
            }
            return PackedLanes.unpack(b, words, instruction.type());
        }
    }
}
