package dev.wavesmith.optimizer.controlflow;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.pass.FunctionPass;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/**
 * Turns each switch into a balanced tree of two-way branches. Neighbouring cases with one target are tested as a range,
 * and a test that the earlier ones have decided is left out.
 */
public final class LowerSwitches implements FunctionPass {
    /** Up to this many ranges are tested one after another, which takes no more tests than a tree. */
    private static final int CHAIN_LENGTH = 4;

    /** The signed values from {@code low} to {@code high}, both included. */
    private record Range(BigInteger low, BigInteger high, Block target) {}

    @Override
    public void run(Function function) {
        if (!function.mayHave(Opcode.SWITCH)) {
            return;
        }
        boolean changed = false;
        for (Block block : function.blocks()) {
            if (block.terminator().opcode() == Opcode.SWITCH) {
                new Tree(block.terminator()).build();
                changed = true;
            }
        }
        if (changed) {
            RemoveUnreachableBlocks.remove(function);
        }
    }

    private static final class Tree {
        private final Instruction original;
        private final Block origin;
        private final Value selector;
        private final Block fallback;
        private final Builder b;
        private Block lastBlock;

        Tree(Instruction original) {
            this.original = original;
            this.origin = original.block();
            this.selector = original.operand(0);
            this.fallback = original.successor(0);
            this.b = Builder.before(original);
            this.lastBlock = origin;
        }

        void build() {
            List<Range> ranges = ranges();
            List<Block> targets = original.block().successors();
            BigInteger half = BigInteger.ONE.shiftLeft(selector.type().bits() - 1);
            Block root = subtree(ranges, half.negate(), half.subtract(BigInteger.ONE));
            b.placeAfter(original).br(root);
            original.erase();
            Edges.copyPhiEntries(root, origin, origin);
            for (Block target : targets) {
                target.removePhiPredecessor(origin);
            }
            if (lastBlock != origin) {
                origin.terminator().erase();
                origin.takeInstructionsFrom(root.first());
                root.erase();
            }
        }

        private boolean isExhaustive() {
            return fallback.first().opcode() == Opcode.UNREACHABLE;
        }

        private List<Range> ranges() {
            List<Range> cases = new ArrayList<>();
            for (int i = 0; i < original.caseCount(); i++) {
                if (original.caseTarget(i) != fallback) {
                    BigInteger value = original.caseValue(i).signedBigValue();
                    cases.add(new Range(value, value, original.caseTarget(i)));
                }
            }
            cases.sort((x, y) -> x.low.compareTo(y.low));
            List<Range> ranges = new ArrayList<>();
            for (Range next : cases) {
                if (!ranges.isEmpty() && continues(ranges.getLast(), next)) {
                    ranges.add(new Range(ranges.removeLast().low, next.high, next.target));
                } else {
                    ranges.add(next);
                }
            }
            return ranges;
        }

        private boolean continues(Range range, Range next) {
            return range.target == next.target
                    && (isExhaustive() || range.high.add(BigInteger.ONE).equals(next.low));
        }

        /** The block that dispatches over these ranges, for a selector known to lie within the bounds. */
        private Block subtree(List<Range> ranges, BigInteger low, BigInteger high) {
            if (ranges.isEmpty()) {
                return fallback;
            }
            Range first = ranges.getFirst();
            boolean startsAtBound = first.low.equals(low);
            if (ranges.size() == 1 && (isExhaustive() || (startsAtBound && first.high.equals(high)))) {
                return first.target;
            }
            Block block = origin.function().addBlockAfter(lastBlock, "");
            lastBlock = block;
            b.placeAtEnd(block);
            if (ranges.size() <= CHAIN_LENGTH) {
                Value matches = test(first, startsAtBound);
                BigInteger nextLow = startsAtBound ? first.high.add(BigInteger.ONE) : low;
                branch(block, matches, first.target, subtree(ranges.subList(1, ranges.size()), nextLow, high));
            } else {
                int middle = ranges.size() / 2;
                BigInteger pivot = ranges.get(middle).low;
                Value isBelow = b.icmp(Predicate.SLT, selector, constant(pivot));
                Block below = subtree(ranges.subList(0, middle), low, pivot.subtract(BigInteger.ONE));
                branch(block, isBelow, below, subtree(ranges.subList(middle, ranges.size()), pivot, high));
            }
            return block;
        }

        private Value test(Range range, boolean startsAtBound) {
            if (range.low.equals(range.high)) {
                return b.icmp(Predicate.EQ, selector, constant(range.low));
            }
            if (startsAtBound) {
                return b.icmp(Predicate.SLE, selector, constant(range.high));
            }
            Value distance = range.low.signum() == 0 ? selector : b.add(selector, constant(range.low.negate()));
            return b.icmp(Predicate.ULE, distance, constant(range.high.subtract(range.low)));
        }

        private void branch(Block from, Value condition, Block ifTrue, Block ifFalse) {
            b.placeAtEnd(from).condBr(condition, ifTrue, ifFalse);
            Edges.copyPhiEntries(ifTrue, origin, from);
            Edges.copyPhiEntries(ifFalse, origin, from);
        }

        private Constant constant(BigInteger value) {
            return b.constants().integer(selector.type(), value);
        }
    }
}
