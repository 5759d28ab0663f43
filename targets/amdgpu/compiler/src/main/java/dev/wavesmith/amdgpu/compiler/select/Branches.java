package dev.wavesmith.amdgpu.compiler.select;

import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_BRANCH;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_CBRANCH_EXECNZ;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_CBRANCH_EXECZ;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_CBRANCH_SCC1;
import static java.util.Objects.requireNonNull;

import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MaskOpcodes;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.codegen.flow.Reconvergence;
import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.optimizer.analysis.BlockOrder;
import dev.wavesmith.optimizer.analysis.Divergence;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Selects the ends and beginnings of blocks: the jumps of the wave, and the EXEC masks that make lanes wait.
 *
 * <p>Every rejoin block has a mask of its lanes, begun at its anchor. Where all the anchor's lanes will arrive, that
 * is a copy of EXEC; otherwise each edge adds the lanes that take it. No block is entered without an active lane: the
 * wave skips on to where some are waiting.
 */
final class Branches {
    private final Selection selection;
    private final MachineBuilder builder;
    private final MaskOpcodes masks;
    private final Registers exec;
    private final Divergence divergence;
    private final BlockOrder order;
    private final Reconvergence reconvergence;
    private final Phis phis;

    // By position in the order.
    private final MachineBlock[] bodies;
    private final MachineBlock[] entrances;
    private final @Nullable Registers[] lanesOf;
    private final List<List<Block>> anchored = new ArrayList<>();

    Branches(Selection selection, Phis phis) {
        this.selection = selection;
        this.builder = selection.builder();
        this.masks = selection.masks();
        this.exec = selection.exec();
        this.divergence = selection.divergence();
        this.order = divergence.order();
        this.reconvergence = new Reconvergence(divergence);
        this.phis = phis;
        int count = order.blocks().size();
        bodies = new MachineBlock[count];
        entrances = new MachineBlock[count];
        lanesOf = new Registers[count];
        for (Block block : order.blocks()) {
            plan(block);
        }
    }

    private void plan(Block block) {
        int position = order.position(block);
        int depth = order.loops().depth(block);
        anchored.add(new ArrayList<>(0));
        bodies[position] = new MachineBlock(block.name().isEmpty() ? null : block.name(), depth);
        entrances[position] = skipTarget(block) == null ? bodies[position] : new MachineBlock(null, depth);
        if (divergence.isRejoin(block)) {
            lanesOf[position] = builder.newMask();
            anchored.get(order.position(order.anchor(block))).add(block);
        }
    }

    void enter(Block block) {
        builder.begin(entrance(block));
        if (divergence.isRejoin(block)) {
            builder.emit(masks.move(), exec, lanes(block));
        }
        Block skipTarget = skipTarget(block);
        if (skipTarget != null) {
            builder.branch(S_CBRANCH_EXECZ, entrance(skipTarget));
            builder.branch(S_BRANCH, body(block));
            builder.begin(body(block));
        }
    }

    void leave(Instruction branch) {
        Block block = branch.block();
        List<Block> rejoins = anchored.get(order.position(block));
        for (Block rejoin : rejoins) {
            phis.openMasks(rejoin, block);
        }
        for (int index = 0; index < branch.successorCount(); index++) {
            phis.carry(block, branch.successor(index));
            builder.block().laneSuccessors().add(body(branch.successor(index)));
        }
        if (branch.is(Opcode.COND_BR) && divergence.isDivergent(branch.operand(0))) {
            divide(branch, rejoins);
            return;
        }
        for (Block rejoin : rejoins) {
            builder.emit(masks.move(), lanes(rejoin), collects(rejoin) ? Bits.ZERO : exec);
        }
        if (branch.is(Opcode.COND_BR)) {
            choose(branch);
        } else {
            jump(block, branch.successor(0));
        }
    }

    /** All active lanes go to {@code successor}. */
    private void jump(Block block, Block successor) {
        if (collects(successor)) {
            builder.emit(masks.or(), lanes(successor), lanes(successor), exec);
        }
        builder.branch(S_BRANCH, destination(block, successor));
    }

    private void choose(Instruction branch) {
        Block block = branch.block();
        MachineBlock[] ways = new MachineBlock[2];
        for (int index = 0; index < ways.length; index++) {
            Block successor = branch.successor(index);
            ways[index] = collects(successor)
                    ? new MachineBlock(null, order.loops().depth(block))
                    : destination(block, successor);
        }
        selection.comparisons().setScc(branch.operand(0));
        builder.branch(S_CBRANCH_SCC1, ways[0]);
        builder.branch(S_BRANCH, ways[1]);
        for (int index = 0; index < ways.length; index++) {
            if (collects(branch.successor(index))) {
                builder.begin(ways[index]);
                jump(block, branch.successor(index));
            }
        }
    }

    /** The lanes part: some go on to the earlier successor, or round the loop, and the others wait at the later. */
    private void divide(Instruction branch, List<Block> rejoins) {
        Block block = branch.block();
        boolean trueFirst = order.position(branch.successor(0)) < order.position(branch.successor(1));
        Block earlier = branch.successor(trueFirst ? 0 : 1);
        Block later = branch.successor(trueFirst ? 1 : 0);
        Condition goOn = selection.comparisons().condition(branch.operand(0), !trueFirst);

        Registers saved = null;
        for (Block rejoin : rejoins) {
            if (!collects(rejoin)) {
                saved = lanes(rejoin);
                if (rejoin != rejoins.getLast()) {
                    builder.emit(masks.move(), saved, exec);
                    saved = null;
                }
            } else if (rejoin != earlier && rejoin != later) {
                builder.emit(masks.move(), lanes(rejoin), Bits.ZERO);
            }
        }
        send(block, later, goOn.negated());
        if (divergence.isRejoin(earlier)) {
            send(block, earlier, goOn);
            if (saved != null) {
                builder.emit(masks.move(), saved, exec);
            }
            builder.branch(S_BRANCH, destination(block, earlier));
            return;
        }
        narrowExec(goOn, saved);
        if (order.isBackEdge(block, earlier)) {
            builder.branch(S_CBRANCH_EXECNZ, body(earlier));
            builder.branch(S_BRANCH, destination(block, later));
        } else {
            builder.branch(S_CBRANCH_EXECZ, destination(block, later));
            builder.branch(S_BRANCH, body(earlier));
        }
    }

    /** Notes that the active lanes for which a condition holds are waiting at {@code successor}. */
    private void send(Block block, Block successor, Condition condition) {
        if (!collects(successor)) {
            return;
        }
        Registers lanes = lanes(successor);
        if (order.anchor(successor) == block) {
            builder.emit(restriction(condition), lanes, exec, condition.mask());
        } else {
            builder.emit(masks.or(), lanes, lanes, builder.compute(restriction(condition), exec, condition.mask()));
        }
    }

    private void narrowExec(Condition condition, @Nullable Registers saved) {
        GpuOpcode combined = condition.isNegated() ? masks.andNotSaveExec() : masks.andSaveExec();
        if (saved != null && combined.existsOn(selection.target())) {
            builder.emit(combined, saved, condition.mask());
            return;
        }
        if (saved != null) {
            builder.emit(masks.move(), saved, exec);
        }
        builder.emit(restriction(condition), exec, exec, condition.mask());
    }

    private GpuOpcode restriction(Condition condition) {
        return condition.isNegated() ? masks.andNot() : masks.and();
    }

    private boolean collects(Block block) {
        return divergence.isRejoin(block) && !reconvergence.isCompleteAt(block);
    }

    /** Where to go if no lane came to this block, or null if some always do. */
    private @Nullable Block skipTarget(Block block) {
        return collects(block) ? divergence.firstWaiting(block) : null;
    }

    private MachineBlock destination(Block block, Block successor) {
        return order.isBackEdge(block, successor) ? body(successor) : entrance(divergence.next(block, successor));
    }

    private MachineBlock body(Block block) {
        return bodies[order.position(block)];
    }

    private MachineBlock entrance(Block block) {
        return entrances[order.position(block)];
    }

    private Registers lanes(Block rejoin) {
        return requireNonNull(lanesOf[order.position(rejoin)]);
    }
}
