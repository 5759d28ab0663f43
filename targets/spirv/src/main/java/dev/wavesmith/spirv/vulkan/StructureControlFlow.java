package dev.wavesmith.spirv.vulkan;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.analysis.ControlFlow;
import dev.wavesmith.ir.analysis.DominatorTree;
import dev.wavesmith.ir.analysis.Loop;
import dev.wavesmith.ir.pass.FunctionPass;
import dev.wavesmith.optimizer.controlflow.Edges;
import dev.wavesmith.optimizer.controlflow.SimplifyLoops;
import dev.wavesmith.optimizer.controlflow.SsaUpdater;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes control flow nest as SPIR-V demands of shaders, and puts the blocks in that order. Every loop is left for one
 * block, and the two arms of every other branch meet in one. Where edges lead to several, they are funnelled through a
 * new block that passes control on by flags (Bahmann et al., "Perfect reconstructability of control flow from demand
 * dependence graphs", 2015). Unlike there, a loop may be left from anywhere, so ordinary ifs, loops and breaks need no
 * flag. No code is duplicated.
 *
 * <p>Expects a reducible graph of two-way branches in which every block leads to the one return.
 */
public final class StructureControlFlow implements FunctionPass {
    private final ShaderLayout layout;

    /** The blocks from {@code start} up to {@code end}. They may also branch to {@code exit}, out of their loop. */
    private record Region(
            Block start, @Nullable Block end, @Nullable Block exit) {}

    private record Exits(List<Block> sources, List<Block> targets) {}

    public StructureControlFlow(ShaderLayout layout) {
        this.layout = layout;
    }

    @Override
    public void run(Function function) {
        IdentityHashMap<Block, ShaderLayout.Construct> constructs = layout.of(function).constructs;
        frameLoops(function, constructs);
        Deque<Region> pending = new ArrayDeque<>(List.of(new Region(function.entry(), null, null)));
        Block previous = null;
        while (!pending.isEmpty()) {
            Region region = pending.pop();
            Block block = region.start();
            if (block != region.end()) {
                if (previous != null && previous.next() != block) {
                    block.moveAfter(previous);
                }
                previous = block;
                divide(region, constructs).reversed().forEach(pending::push);
            }
        }
        restoreDominance(function);
    }

    /** Gives each loop a header that holds only phis, an empty latch, and a merge block of its own. */
    private static void frameLoops(Function function, Map<Block, ShaderLayout.Construct> constructs) {
        for (List<Exits> round = deepestWithSeveralExits(function);
                !round.isEmpty();
                round = deepestWithSeveralExits(function)) {
            round.forEach(exits -> funnel(exits.sources(), exits.targets()));
        }
        List<Block> headers = new ArrayList<>();
        List<ShaderLayout.Construct> frames = new ArrayList<>();
        for (Loop loop : SimplifyLoops.simplify(function).loops()) {
            Block exit = loop.exitBlocks().getFirst();
            Block latch = Edges.splitPredecessors(loop.header(), loop.latches(), ".continue");
            headers.add(loop.header());
            frames.add(new ShaderLayout.Construct(exit, latch));
        }
        for (int index = 0; index < headers.size(); index++) {
            Block header = headers.get(index);
            Block exit = frames.get(index).merge();
            Block merge = Edges.splitPredecessors(exit, Edges.distinctPredecessors(exit), ".merge");
            header.splitBefore(header.firstNonPhi(), "");
            constructs.put(
                    header, new ShaderLayout.Construct(merge, frames.get(index).latch()));
        }
    }

    private static List<Exits> deepestWithSeveralExits(Function function) {
        List<Exits> found = new ArrayList<>();
        int depth = 0;
        for (Loop loop : ControlFlow.of(function).loops().loops()) {
            if (loop.depth() >= depth && loop.exitBlocks().size() > 1) {
                if (loop.depth() > depth) {
                    found.clear();
                    depth = loop.depth();
                }
                found.add(new Exits(loop.exitingBlocks(), loop.exitBlocks()));
            }
        }
        return found;
    }

    /** What is left of a region after its first block, in order. */
    private static List<Region> divide(Region region, Map<Block, ShaderLayout.Construct> constructs) {
        Block block = region.start();
        ShaderLayout.Construct loop = constructs.get(block);
        if (loop != null && loop.latch() instanceof Block latch) {
            return List.of(
                    new Region(block.successor(0), latch, loop.merge()),
                    new Region(latch, block, null),
                    new Region(loop.merge(), region.end(), region.exit()));
        }
        List<Block> successors = new ArrayList<>(block.successors());
        successors.remove(region.exit());
        if (successors.size() < 2) {
            return successors.isEmpty()
                    ? List.of()
                    : List.of(new Region(successors.getFirst(), region.end(), region.exit()));
        }
        Block merge = joinArms(block, region.exit(), constructs);
        constructs.put(block, new ShaderLayout.Construct(merge, null));
        List<Region> parts = new ArrayList<>();
        for (Block arm : block.successors()) {
            parts.add(new Region(arm, merge, region.exit()));
        }
        parts.add(new Region(merge, region.end(), region.exit()));
        return parts;
    }

    /** An arm is what can be reached through one edge of the branch alone. Returns the new block that both lead to. */
    private static Block joinArms(Block branch, @Nullable Block exit, Map<Block, ShaderLayout.Construct> constructs) {
        List<Block> inside = new ArrayList<>(List.of(branch));
        Set<Block> targets = new LinkedHashSet<>();
        for (Block first : branch.successors()) {
            Map<Block, Integer> arrivals = new HashMap<>();
            Deque<Block> edges = new ArrayDeque<>(List.of(first));
            while (!edges.isEmpty()) {
                Block block = edges.remove();
                int entries = block.predecessorCount() - (constructs.containsKey(block) ? 1 : 0);
                int arrived = block == exit ? Integer.MAX_VALUE : arrivals.merge(block, 1, Integer::sum);
                if (arrived == entries) {
                    targets.remove(block);
                    inside.add(block);
                    edges.addAll(block.successors());
                } else if (arrived < entries) {
                    targets.add(block);
                }
            }
        }
        inside.removeIf(block -> block.successors().stream().noneMatch(targets::contains));
        return targets.size() == 1
                ? Edges.splitPredecessors(targets.iterator().next(), inside, ".merge")
                : funnel(inside, new ArrayList<>(targets));
    }

    /** Leads every edge from the sources to the targets through one new block, and returns that. */
    private static Block funnel(List<Block> from, List<Block> targets) {
        List<Block> sources = new ArrayList<>(new LinkedHashSet<>(from));
        Function function = sources.getFirst().function();
        Block hub = function.addBlock("funnel");
        Builder phis = Builder.atEnd(hub);
        List<Block> tests = new ArrayList<>(List.of(hub));
        List<Value> flags = new ArrayList<>();
        for (int index = 0; index < targets.size(); index++) {
            Block target = targets.get(index);
            if (index < targets.size() - 1) {
                Instruction flag = phis.phi(Type.I1);
                sources.forEach(source -> flag.addIncoming(leadsTo(source, target, targets), source));
                flags.add(flag);
                if (index > 0) {
                    tests.add(function.addBlock("funnel"));
                }
            }
            for (Instruction phi : target.phis()) {
                Instruction carried = phis.phi(phi.type());
                for (Block source : sources) {
                    boolean isEdge = source.successors().contains(target);
                    carried.addIncoming(isEdge ? phi.incomingValue(source) : phis.undef(phi.type()), source);
                    if (isEdge) {
                        phi.removeIncoming(phi.incomingIndex(source));
                    }
                }
                phi.addIncoming(carried, tests.getLast());
            }
        }
        for (Block source : sources) {
            Instruction branch = source.terminator();
            if (targets.containsAll(source.successors())) {
                Builder.after(branch).br(hub);
                branch.erase();
            } else {
                branch.setSuccessor(targets.contains(branch.successor(0)) ? 0 : 1, hub);
            }
        }
        for (int index = 0; index < tests.size(); index++) {
            Block otherwise = index + 1 < tests.size() ? tests.get(index + 1) : targets.getLast();
            Builder.atEnd(tests.get(index)).condBr(flags.get(index), targets.get(index), otherwise);
        }
        return hub;
    }

    /** Whether a block that has branched to one of the targets has branched to this one. */
    private static Value leadsTo(Block source, Block target, List<Block> targets) {
        Instruction branch = source.terminator();
        Builder b = Builder.before(branch);
        int edge = source.successors().indexOf(target);
        if (edge < 0 || branch.successorCount() == 1 || !targets.contains(branch.successor(1 - edge))) {
            return b.bool(edge >= 0);
        }
        return edge == 0 ? branch.operand(0) : b.not(branch.operand(0));
    }

    /** A funnel adds paths around definitions. None of them is taken to a use, so any value will do on them. */
    private static void restoreDominance(Function function) {
        DominatorTree dominators = ControlFlow.of(function).dominators();
        Set<Instruction> bypassed = new LinkedHashSet<>();
        for (Instruction user : function.instructions()) {
            for (int index = 0; index < user.operandCount(); index++) {
                if (user.operand(index) instanceof Instruction used && !dominators.dominatesUse(used, user, index)) {
                    bypassed.add(used);
                }
            }
        }
        for (Instruction definition : bypassed) {
            SsaUpdater updater =
                    new SsaUpdater(function.module().constants().undef(definition.type()), definition.name());
            updater.define(definition.block(), definition);
            updater.rewriteUses(definition);
        }
    }
}
