package dev.wavesmith.intel.compiler.select;

import dev.wavesmith.intel.compiler.mir.KernelBlock;
import dev.wavesmith.intel.compiler.mir.KernelCode;
import dev.wavesmith.intel.compiler.mir.KernelInstruction;
import dev.wavesmith.intel.isa.XeInstruction;
import dev.wavesmith.intel.isa.XeOpcode;
import dev.wavesmith.intel.isa.XeOperand;
import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Undefined;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.analysis.Loop;
import dev.wavesmith.optimizer.analysis.BlockOrder;
import dev.wavesmith.optimizer.analysis.Divergence;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Branches and phis. Channels that take a {@code goto} wait at the {@code join} that starts their block, and the thread
 * goes on to the first block that any wants. A phi is a register that its predecessors write before they branch.
 */
final class BranchSelection {
    private final RegionBuilder b;
    private final ValueRegions values;
    private final Conditions conditions;
    private final Divergence divergence;
    private final RunningSums sums;
    private final BlockOrder order;
    private final List<KernelBlock> blocks = new ArrayList<>();

    private final Map<Instruction, XeOperand[]> registers = new HashMap<>();

    private record Copy(XeOperand destination, XeOperand source) {}

    BranchSelection(
            RegionBuilder b, ValueRegions values, Conditions conditions, Divergence divergence, RunningSums sums) {
        this.b = b;
        this.values = values;
        this.conditions = conditions;
        this.divergence = divergence;
        this.sums = sums;
        order = divergence.order();
        Map<@Nullable Loop, KernelBlock.Span> spans = new HashMap<>();
        for (Block block : order.blocks()) {
            Loop loop = order.loops().loopOf(block);
            if (loop != null && loop.header() == block) {
                spans.put(loop, new KernelBlock.Span(spans.get(loop.parent())));
            }
            blocks.add(new KernelBlock(spans.get(loop)));
        }
        b.code.blocks().addAll(blocks);
    }

    private KernelBlock blockOf(Block block) {
        return blocks.get(order.position(block));
    }

    /** The thread comes to a join with no channel running only if another follows that some wait at. */
    void enter(Block block) {
        b.enter(blockOf(block));
        if (divergence.isRejoin(block)) {
            Block later = divergence.firstWaiting(block);
            KernelInstruction join = branch(XeOpcode.JOIN, later == null ? null : blockOf(later));
            join.setOrigin(block.firstNonPhi());
        }
    }

    private KernelInstruction branch(XeOpcode opcode, @Nullable KernelBlock jump) {
        KernelInstruction branch = opcode == XeOpcode.JMPI
                ? KernelInstruction.unmasked(opcode, 1, XeOperand.NULL)
                : new KernelInstruction(opcode, b.channels, XeOperand.NULL);
        branch.setJumpBlock(jump);
        return b.add(branch).with(KernelInstruction.Effect.ORDERS);
    }

    void leave(Instruction terminator) {
        Block from = terminator.block();
        List<Copy> forward = new ArrayList<>();
        List<Copy> backward = new ArrayList<>();
        for (int index = 0; index < terminator.successorCount(); index++) {
            Block to = terminator.successor(index);
            for (Instruction phi = to.first(); phi != null && phi.is(Opcode.PHI); phi = phi.next()) {
                plan(phi, from, order.isBackEdge(from, to) ? backward : forward);
            }
        }
        boolean forks = terminator.is(Opcode.COND_BR) && terminator.successor(0) != terminator.successor(1);
        Conditions.Test test = forks ? conditions.of(terminator.operand(0)) : null;
        forward.forEach(copy -> b.emit(XeOpcode.MOV, copy.destination, copy.source));
        backward.replaceAll(copy -> isCarried(copy.source) ? new Copy(copy.destination, b.copy(copy.source)) : copy);
        backward.forEach(copy -> b.emit(XeOpcode.MOV, copy.destination, copy.source));
        if (test == null) {
            go(from, terminator.successor(0), null);
        } else {
            boolean trueFirst = order.position(terminator.successor(0)) < order.position(terminator.successor(1));
            Block earlier = terminator.successor(trueFirst ? 0 : 1);
            Block later = terminator.successor(trueFirst ? 1 : 0);
            fork(terminator, earlier, later, trueFirst ? test.not() : test);
        }
    }

    private boolean isCarried(XeOperand operand) {
        return KernelCode.isVirtual(operand) && b.code.registerOf(operand).isCarried();
    }

    private void plan(Instruction phi, Block from, List<Copy> copies) {
        Value incoming = phi.incomingValue(from);
        XeOperand[] sources = phi.type() == Type.I1 ? new XeOperand[] {cleanWord(incoming)} : values.parts(incoming);
        if (phi.operandCount() == 1 && Arrays.stream(sources).allMatch(source -> outlastsLoop(source, phi))) {
            values.define(phi, sources.clone());
            return;
        }
        XeOperand[] destinations = registers.computeIfAbsent(phi, this::allocate);
        boolean isCarried = isCarried(destinations[0]);
        for (int index = 0; index < sources.length && (isCarried || !(incoming instanceof Undefined)); index++) {
            if (!sources[index].equals(destinations[index])) {
                copies.add(new Copy(destinations[index], sources[index]));
            }
        }
    }

    private XeOperand cleanWord(Value condition) {
        boolean isClean = condition instanceof Constant || (condition instanceof Instruction phi && phi.is(Opcode.PHI));
        return isClean
                ? values.of(condition)
                : conditions.choose(conditions.of(condition), RegionBuilder.number(-1), RegionBuilder.number(0));
    }

    /** A channel that has left a loop keeps its own elements, but a scalar goes on changing. */
    private boolean outlastsLoop(XeOperand source, Instruction phi) {
        return !isCarried(source) && (source.isImmediate() || !source.isScalar() || !divergence.isRejoin(phi.block()));
    }

    private XeOperand[] allocate(Instruction phi) {
        // No copy changes a running sum at the loop's end, so it does not count as carried.
        if (sums.placeOf(phi) instanceof XeOperand row) {
            values.define(phi, row);
            return new XeOperand[] {row};
        }
        Loop loop = order.loops().loopOf(phi.block());
        List<Type> leaves = ValueRegions.leaves(phi.type());
        XeOperand[] parts = new XeOperand[leaves.size()];
        for (int index = 0; index < parts.length; index++) {
            parts[index] = b.register(values.storage(leaves.get(index)), divergence.isUniform(phi));
            b.code.registerOf(parts[index]).setCarried(loop != null && loop.header() == phi.block());
        }
        values.define(phi, parts);
        return parts;
    }

    private boolean follows(Block block, Block from) {
        return order.position(block) == order.position(from) + 1;
    }

    /** {@code leaves} holds for the channels that go to the later block. */
    private void fork(Instruction terminator, Block earlier, Block later, Conditions.Test leaves) {
        Block from = terminator.block();
        boolean goesBack = order.isBackEdge(from, earlier);
        if (divergence.isUniform(terminator.operand(0))) {
            boolean jumpsToLater = !goesBack && divergence.next(from, earlier) == earlier && follows(earlier, from);
            go(from, jumpsToLater ? later : earlier, jumpsToLater ? leaves : leaves.not());
            go(from, jumpsToLater ? earlier : later, null);
            return;
        }
        b.code.divergentBranches().add(terminator);
        if (goesBack && follows(later, from)) {
            KernelInstruction back = park(later, earlier, leaves.not());
            back.set(XeInstruction.Option.BRANCH_CONTROL);
            return;
        }
        Block next = divergence.next(from, later);
        park(next, later, leaves);
        if (goesBack || order.position(earlier) <= order.position(next)) {
            jump(from, earlier, null);
        } else {
            park(next, earlier, null);
        }
    }

    /** Sends all running channels one way, if a uniform test holds. */
    private void go(Block from, Block to, Conditions.@Nullable Test test) {
        Block next = order.isBackEdge(from, to) ? to : divergence.next(from, to);
        if (next == to) {
            jump(from, to, test);
        } else {
            park(next, to, test);
        }
    }

    private void jump(Block from, Block to, Conditions.@Nullable Test test) {
        if (test != null) {
            branch(XeOpcode.JMPI, blockOf(to)).when(test.flag(), test.inverted());
        } else if (!follows(to, from)) {
            branch(XeOpcode.JMPI, blockOf(to));
        }
    }

    private KernelInstruction park(Block next, Block target, Conditions.@Nullable Test test) {
        KernelInstruction branch = branch(XeOpcode.GOTO, blockOf(next));
        branch.setTargetBlock(blockOf(target));
        return test == null ? branch : branch.when(test.flag(), test.inverted());
    }
}
