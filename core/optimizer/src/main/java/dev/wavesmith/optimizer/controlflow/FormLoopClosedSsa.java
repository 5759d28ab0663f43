package dev.wavesmith.optimizer.controlflow;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.analysis.ControlFlow;
import dev.wavesmith.ir.analysis.DominatorTree;
import dev.wavesmith.ir.analysis.Loop;
import dev.wavesmith.ir.analysis.LoopForest;
import dev.wavesmith.ir.analysis.ReversePostOrder;
import dev.wavesmith.ir.pass.FunctionPass;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes every value that is used outside its loop leave through a phi in an exit block. An exit from several loops at
 * once has one phi for all of them. Expects the dedicated exits of {@link SimplifyLoops}.
 */
public final class FormLoopClosedSsa implements FunctionPass {
    private static final String SUFFIX = ".lcssa";

    @Override
    public void run(Function function) {
        ReversePostOrder order = ControlFlow.of(function).order();
        if (!order.hasCycle()) {
            return;
        }
        DominatorTree dominators = ControlFlow.of(function).dominators();
        LoopForest forest = ControlFlow.of(function).loops();

        List<Instruction> pending = escapingValues(function, forest);
        for (int i = 0; i < pending.size(); i++) {
            Instruction value = pending.get(i);
            Loop loop = forest.loopOf(value.block());
            if (loop != null && value.type() != Type.TOKEN) {
                new Closure(value, loop, dominators).close(pending);
            }
        }
    }

    private static List<Instruction> escapingValues(Function function, LoopForest forest) {
        boolean[] escapes = new boolean[function.valueIdBound()];
        for (Block block : function.blocks()) {
            markEscapes(block, forest, escapes);
        }
        List<Instruction> values = new ArrayList<>();
        for (Block block : function.blocks()) {
            for (Instruction value = forest.depth(block) > 0 ? block.first() : null;
                    value != null;
                    value = value.next()) {
                if (escapes[value.id()]) {
                    values.add(value);
                }
            }
        }
        return values;
    }

    private static void markEscapes(Block block, LoopForest forest, boolean[] escapes) {
        for (Instruction user = block.first(); user != null; user = user.next()) {
            for (int i = 0; i < user.operandCount(); i++) {
                if (user.operand(i) instanceof Instruction value && value.block() != placeOf(user, i)) {
                    Loop loop = forest.loopOf(value.block());
                    escapes[value.id()] |= loop != null && !loop.contains(placeOf(user, i));
                }
            }
        }
    }

    private static Block placeOf(Instruction user, int operand) {
        return user.opcode() == Opcode.PHI ? user.incomingBlock(operand) : user.block();
    }

    /** Leads one value out of its loop, through just those exits that its uses can be reached from. */
    private static final class Closure {
        private final Instruction value;
        private final Loop loop;
        private final DominatorTree dominators;
        private final SsaUpdater updater;
        private final List<Instruction> exitPhis = new ArrayList<>();

        Closure(Instruction value, Loop loop, DominatorTree dominators) {
            this.value = value;
            this.loop = loop;
            this.dominators = dominators;
            this.updater = new SsaUpdater(value.module().constants().poison(value.type()), value.name());
        }

        /** Adds the new phis to a list, since they may lie in other loops and escape from those. */
        void close(List<Instruction> pending) {
            updater.defineOnDemand(this::exitPhi);
            Block onlyExit =
                    loop.exitingBlocks().size() == 1 && loop.exitBlocks().size() == 1
                            ? loop.exitBlocks().getFirst()
                            : null;
            for (Instruction user : value.users()) {
                for (int i = 0; i < user.operandCount(); i++) {
                    if (user.operand(i) == value && !loop.contains(placeOf(user, i))) {
                        user.setOperand(i, updater.valueAtEnd(onlyExit != null ? onlyExit : placeOf(user, i)));
                    }
                }
            }
            pending.addAll(updater.phis());
            pending.addAll(exitPhis);
        }

        private @Nullable Value exitPhi(Block block) {
            if (loop.contains(block) || !dominators.dominates(value.block(), block) || !isExit(block)) {
                return null;
            }
            Instruction phi = Builder.before(block.first()).locateAt(value).phi(value.type());
            phi.setName(value.name().isEmpty() || value.name().endsWith(SUFFIX) ? value.name() : value.name() + SUFFIX);
            for (int i = 0; i < block.predecessorCount(); i++) {
                phi.addIncoming(value, block.predecessor(i));
            }
            exitPhis.add(phi);
            return phi;
        }

        private boolean isExit(Block block) {
            return block.predecessorCount() > 0 && loop.contains(block.predecessor(0));
        }
    }
}
