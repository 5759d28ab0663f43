package dev.wavesmith.optimizer.arithmetic;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.pass.FunctionPass;
import dev.wavesmith.optimizer.analysis.Patterns;
import dev.wavesmith.optimizer.analysis.TargetModel;
import dev.wavesmith.optimizer.controlflow.RemoveUnreachableBlocks;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Does two like operations on 16-bit numbers as one on a pair, where the target has such instructions. It starts from two
 * neighbouring lanes that are put into a vector, and follows their operands, also round loops, for as long as both are
 * computed alike (Larsen and Amarasinghe, "Exploiting Superword Level Parallelism", PLDI 2000). It leaves dead code behind.
 */
public record PackPairs(TargetModel target) implements FunctionPass {
    /** Bounds the recursion and the work for one pair. An unrolled sum is a chain about this long. */
    private static final int MAX_NODES = 160;

    @Override
    public void run(Function function) {
        if (!function.mayHaveType(type -> type.isVector() && type.scalar().bits() == Short.SIZE)) {
            return;
        }
        RemoveUnreachableBlocks.remove(function);
        Packer packer = new Packer(target, new Builder(function.module()));
        for (Instruction high : function.instructions(Opcode.INSERTELEMENT)) {
            int lane = Patterns.indexBelow(high.operand(2), high.type().lanes());
            if (lane % 2 == 1
                    && high.type().scalar().bits() == Short.SIZE
                    && Patterns.match(high.operand(0), Opcode.INSERTELEMENT) instanceof Instruction low
                    && Patterns.indexBelow(low.operand(2), lane) == lane - 1) {
                packer.pack(low, high);
            }
        }
    }

    private record Pair(Value low, Value high) {}

    private static final class Packer {
        private final TargetModel target;
        private final Builder b;
        /** The vectors that were made for pairs of operations. Each stands right after the later of its two. */
        private final Map<Pair, Value> vectors = new HashMap<>();
        /** The pairs of operations in the tree that is being weighed. */
        private final Set<Pair> tree = new LinkedHashSet<>();

        Packer(TargetModel target, Builder b) {
            this.target = target;
            this.b = b;
        }

        void pack(Instruction low, Instruction high) {
            Pair root = new Pair(low.operand(1), high.operand(1));
            tree.clear();
            // The vector would have had to be put together anyway.
            int saving = 1 + weigh(root);
            if ((tree.isEmpty() && !vectors.containsKey(root)) || saving - keptForOthers(low, high) <= 0) {
                return;
            }
            Value vector = vectorOf(root, high);
            b.placeBefore(high);
            Value first = b.insertElement(low.operand(0), b.extractElement(vector, 0), low.operand(2));
            high.setOperand(1, b.extractElement(vector, 1));
            high.setOperand(0, first);
        }

        /** How many instructions it saves to have the pair in one register. */
        private int weigh(Pair pair) {
            if (vectors.containsKey(pair) || tree.contains(pair) || isAtHand(pair)) {
                return 0;
            }
            if (tree.size() == MAX_NODES
                    || !(pair.low instanceof Instruction low
                            && pair.high instanceof Instruction high
                            && areAlike(low, high))) {
                // One value in both lanes is often chosen by the instruction itself, or put together once for many.
                return pair.low == pair.high ? 0 : -1;
            }
            tree.add(pair);
            int saving = low.is(Opcode.PHI) ? 0 : 1;
            for (int i = 0; i < inputCount(low); i++) {
                saving += weigh(inputs(low, high, i));
            }
            return saving;
        }

        /** An operation that something else uses stays, so packing it saves nothing. */
        private int keptForOthers(Instruction lowSeed, Instruction highSeed) {
            Set<Value> members = new HashSet<>(List.of(lowSeed, highSeed));
            for (Pair pair : tree) {
                members.add(pair.low);
                members.add(pair.high);
            }
            int kept = 0;
            for (Pair pair : tree) {
                kept += isUsedOutside(pair.low, members) || isUsedOutside(pair.high, members) ? 1 : 0;
            }
            return kept;
        }

        /** Another insertion is a seed of its own. */
        private static boolean isUsedOutside(Value value, Set<Value> members) {
            Instruction instruction = (Instruction) value;
            for (int i = 0; i < instruction.useCount(); i++) {
                if (i == MAX_NODES
                        || (!members.contains(instruction.user(i))
                                && !instruction.user(i).is(Opcode.INSERTELEMENT))) {
                    return true;
                }
            }
            return false;
        }

        private boolean areAlike(Instruction low, Instruction high) {
            return low != high
                    && low.opcode() == high.opcode()
                    && low.block() == high.block()
                    && low.intrinsic() == high.intrinsic()
                    && (low.is(Opcode.PHI) || target.worksOnPairs(low));
        }

        /** Whether the two are constants, or lie in one word of a vector. */
        private static boolean isAtHand(Pair pair) {
            if (pair.low instanceof Instruction low
                    && pair.high instanceof Instruction high
                    && low.is(Opcode.EXTRACTELEMENT)
                    && high.is(Opcode.EXTRACTELEMENT)) {
                int lanes = low.operand(0).type().lanes();
                int lane = Patterns.indexBelow(low.operand(1), lanes);
                return low.operand(0) == high.operand(0)
                        && lane % 2 == 0
                        && Patterns.indexBelow(high.operand(1), lanes) == lane + 1;
            }
            return pair.low instanceof Constant && pair.high instanceof Constant;
        }

        private static int inputCount(Instruction operation) {
            return operation.is(Opcode.CALL) ? operation.argumentCount() : operation.operandCount();
        }

        private static Pair inputs(Instruction low, Instruction high, int index) {
            return new Pair(
                    low.operand(index),
                    low.is(Opcode.PHI) ? high.incomingValue(low.incomingBlock(index)) : high.operand(index));
        }

        /** The pair as a vector that is available before {@code place}. */
        private Value vectorOf(Pair pair, Instruction place) {
            if (vectors.get(pair) instanceof Value made) {
                return made;
            }
            if (!tree.contains(pair)) {
                return b.placeBefore(place).vector(List.of(pair.low, pair.high));
            }
            Instruction low = (Instruction) pair.low;
            Instruction high = (Instruction) pair.high;
            Type type = b.types().vector(low.type(), 2);
            return low.is(Opcode.PHI) ? packPhis(pair, low, high, type) : packOperations(pair, low, high, type);
        }

        private Value packPhis(Pair pair, Instruction low, Instruction high, Type type) {
            Instruction phi = b.placeBefore(low).insert(new Instruction(Opcode.PHI, type));
            vectors.put(pair, phi);
            for (int i = 0; i < low.operandCount(); i++) {
                Block from = low.incomingBlock(i);
                int earlier = phi.incomingIndex(from);
                phi.addIncoming(
                        earlier >= 0 ? phi.operand(earlier) : vectorOf(inputs(low, high, i), from.terminator()), from);
            }
            return phi;
        }

        private Value packOperations(Pair pair, Instruction low, Instruction high, Type type) {
            Instruction later = low.comesBefore(high) ? high : low;
            Value[] inputs = new Value[inputCount(low)];
            Arrays.fill(inputs, b.poison(type));
            b.placeAfter(later);
            // It must exist before its inputs do, since they may lead back to it round a loop.
            Instruction packed =
                    low.is(Opcode.CALL) ? b.intrinsic(low.intrinsic(), type, inputs) : b.insert(low.copy(type, inputs));
            vectors.put(pair, packed.setFlags(low.flags() & high.flags()));
            for (int i = 0; i < inputs.length; i++) {
                packed.setOperand(i, vectorOf(inputs(low, high, i), packed));
            }
            return packed;
        }
    }
}
