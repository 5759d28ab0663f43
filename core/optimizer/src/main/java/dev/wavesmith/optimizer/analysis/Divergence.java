package dev.wavesmith.optimizer.analysis;

import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.LocalValue;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.analysis.Loop;
import dev.wavesmith.ir.internal.AddressSpaces;
import dev.wavesmith.ir.internal.Marker;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Which values may differ between the active lanes of a wave, and at which blocks lanes wait for each other.
 *
 * <p>The two depend on each other, so one walk in {@link BlockOrder} finds both, and is repeated while loops carry
 * something new around. After a branch the wave goes to the first block that any lane wants; every other wanted block
 * becomes a <em>rejoin</em> block, whose phis are divergent because its lanes came by different ways or at different
 * times. A loop with such an exit is divergent, and lanes may wait at all its exits. In loop-closed SSA that also covers
 * the values that leave it.
 *
 * <p>This is partial control-flow linearization (Moll and Hack, PLDI 2018), with loops kept as they are and not first
 * made uniform. It expects what {@link BlockOrder} does, and no switches.
 */
public final class Divergence {
    private final BlockOrder order;
    private final AddressSpaces spaces;
    private final Predicate<Instruction> isUniformCall;
    private final Predicate<Instruction> isDivergentCall;
    private final boolean[] divergentLoops;
    private final boolean[] rejoins;
    private final WaitingSet[] waiting;
    private boolean[] divergentValues;
    private boolean mustRepeat;

    public Divergence(Function function) {
        this(function, _ -> false, _ -> false);
    }

    /**
     * @param isUniformCall is asked about calls of anything but an intrinsic, which otherwise diverge
     * @param isDivergentCall is asked about the intrinsics that otherwise follow their operands
     */
    public Divergence(Function function, Predicate<Instruction> isUniformCall, Predicate<Instruction> isDivergentCall) {
        this.isDivergentCall = isDivergentCall;
        this.isUniformCall = isUniformCall;
        spaces = AddressSpaces.of(function.module());
        order = new BlockOrder(function);
        divergentValues = new boolean[function.valueIdBound()];
        divergentLoops = new boolean[order.loops().loops().size()];
        rejoins = new boolean[order.blocks().size()];
        waiting = new WaitingSet[rejoins.length];
        Arrays.fill(waiting, WaitingSet.EMPTY);
        for (Argument argument : function.arguments()) {
            divergentValues[argument.id()] =
                    !function.isKernel() && !argument.attributes().has(Marker.INREG);
        }
        do {
            mustRepeat = false;
            for (Block block : order.blocks()) {
                visit(block);
            }
        } while (mustRepeat);
    }

    public BlockOrder order() {
        return order;
    }

    public boolean isDivergent(Value value) {
        return value instanceof LocalValue local && divergentValues[local.id()];
    }

    public boolean isUniform(Value value) {
        return !isDivergent(value);
    }

    /** Takes in a new instruction, after those that it uses. It must not make any other divergent. */
    public void add(Instruction instruction) {
        if (instruction.id() >= divergentValues.length) {
            divergentValues = Arrays.copyOf(divergentValues, 2 * instruction.id() + 1);
        }
        divergentValues[instruction.id()] = differsByLane(instruction);
    }

    /** Whether lanes may have to wait at this block, so that the execution mask must be set when the wave gets there. */
    public boolean isRejoin(Block block) {
        return rejoins[order.position(block)];
    }

    /** The first block at which other lanes may be waiting while this one runs, or null if none are. */
    public @Nullable Block firstWaiting(Block block) {
        WaitingSet others = waiting[order.position(block)];
        return others.isEmpty() ? null : order.blocks().get(others.first());
    }

    /** Where the wave goes when lanes leave {@code block} for {@code successor}, which is no loop's next round. */
    public Block next(Block block, Block successor) {
        Block other = firstWaiting(block);
        return other != null && order.position(other) < order.position(successor) ? other : successor;
    }

    private void visit(Block block) {
        int position = order.position(block);
        Loop loop = order.loops().loopOf(block);
        if (loop != null && loop.header() == block && divergentLoops[loop.index()]) {
            for (Block exit : loop.exitBlocks()) {
                markRejoin(exit);
                waiting[position] = waiting[position].with(order.position(exit));
            }
        }
        for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
            if (!divergentValues[instruction.id()] && differsByLane(instruction)) {
                divergentValues[instruction.id()] = true;
            }
        }
        Instruction branch = block.terminator();
        if (branch.is(Opcode.COND_BR) && isDivergent(branch.operand(0))) {
            followBoth(block, branch.successor(0), branch.successor(1));
        } else {
            for (int index = 0; index < branch.successorCount(); index++) {
                follow(block, branch.successor(index), waiting[position]);
            }
        }
        for (int index = 0; index < branch.successorCount(); index++) {
            if (order.isBackEdge(block, branch.successor(index))) {
                checkCarriedValues(block, branch.successor(index));
            }
        }
    }

    private boolean differsByLane(Instruction instruction) {
        Opcode opcode = instruction.opcode();
        if (opcode == Opcode.CALL) {
            Intrinsic intrinsic = instruction.intrinsic();
            if (!intrinsic.isKnown()) {
                return !isUniformCall.test(instruction);
            } else if (intrinsic.isSourceOfDivergence() || intrinsic.isAlwaysUniform()) {
                return intrinsic.isSourceOfDivergence();
            } else if (isDivergentCall.test(instruction)) {
                return true;
            }
        } else if (isSource(instruction)) {
            return true;
        }
        for (int index = 0; index < instruction.operandCount(); index++) {
            Value operand = instruction.operand(index);
            if (operand.type() != Type.LABEL && isDivergent(operand)) {
                return true;
            }
        }
        return false;
    }

    private boolean isSource(Instruction instruction) {
        return switch (instruction.opcode()) {
            case PHI -> isRejoin(instruction.block());
            case ATOMICRMW, CMPXCHG -> true;
            case LOAD -> mayBePrivate(instruction.pointer());
            default -> false;
        };
    }

    private boolean mayBePrivate(Value pointer) {
        AddressSpaces.Region region = spaces.region(pointer);
        return spaces == AddressSpaces.UNKNOWN
                || region == AddressSpaces.Region.PRIVATE
                || region == AddressSpaces.Region.FLAT;
    }

    private void checkCarriedValues(Block latch, Block header) {
        for (Instruction phi : header.phis()) {
            if (isUniform(phi) && isDivergent(phi.incomingValue(latch))) {
                spread(phi);
                mustRepeat = true;
            }
        }
    }

    /** Marks all that is computed from a value at once. Otherwise a chain of phis would take one walk for each. */
    private void spread(Instruction source) {
        Deque<Instruction> pending = new ArrayDeque<>(List.of(source));
        divergentValues[source.id()] = true;
        while (!pending.isEmpty()) {
            Instruction value = pending.pop();
            for (int index = 0; index < value.useCount(); index++) {
                Instruction user = value.user(index);
                if (isUniform(user) && differsByLane(user)) {
                    divergentValues[user.id()] = true;
                    pending.push(user);
                }
            }
        }
    }

    private void followBoth(Block block, Block ifTrue, Block ifFalse) {
        boolean trueFirst = order.position(ifTrue) < order.position(ifFalse);
        Block earlier = trueFirst ? ifTrue : ifFalse;
        Block later = trueFirst ? ifFalse : ifTrue;
        markRejoin(later);
        WaitingSet others = waiting[order.position(block)].with(order.position(later));
        follow(block, order.isBackEdge(block, earlier) ? later : earlier, others);
    }

    private void follow(Block block, Block successor, WaitingSet others) {
        if (order.isBackEdge(block, successor)) {
            // The wave leaves for the first exit once the loop runs out of lanes, wherever in it that happens.
            if (!others.isEmpty()) {
                waiting[others.first()] = waiting[others.first()].union(others.withoutFirst());
            }
            return;
        }
        WaitingSet wanted = others.with(order.position(successor));
        int next = wanted.first();
        if (next != order.position(successor)) {
            markRejoin(successor);
        }
        waiting[next] = waiting[next].union(wanted.withoutFirst());
    }

    private void markRejoin(Block block) {
        if (isRejoin(block)) {
            return;
        }
        rejoins[order.position(block)] = true;
        for (Block predecessor : block.predecessors()) {
            Loop loop = order.loops().loopOf(predecessor);
            for (; loop != null && !loop.contains(block); loop = loop.parent()) {
                mustRepeat |= !divergentLoops[loop.index()];
                divergentLoops[loop.index()] = true;
            }
        }
    }
}
