package dev.wavesmith.amdgpu.compiler.schedule;

import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.InstructionList;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.MachinePass;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Puts each stretch in the order that its {@code sched.group.barrier}s, or its {@code iglp.opt}, ask for.
 *
 * <p>A group takes the first so many instructions of its kinds that stand before its request and are not yet placed, and
 * each brings along what it depends on. Afterwards the requests are gone. Between the groups stand barriers to the kinds
 * that any of them named, so the passes that follow keep the order, and move the rest as they like.
 */
public final class ArrangeGroups implements MachinePass {
    /** The strategies of {@code iglp.opt} up to this one are for products of tiles, and the later ones for attention. */
    private static final int LAST_GEMM_STRATEGY = 1;

    /** Takes {@code size} instructions of some kinds from the nodes between {@code start} and {@code end}. */
    private record Group(int kinds, int size, int start, int end) {}

    @Override
    public void run(MachineFunction function) {
        Dependences graph = null;
        for (MachineBlock block : function.blocks()) {
            MachineInstruction[] code = block.code();
            if (!asksForGroups(code, 0, code.length)) {
                continue;
            }
            graph = graph == null ? new Dependences(function, function.unitCount()) : graph;
            InstructionList arranged = new InstructionList(code.length);
            Stretches stretches = new Stretches();
            for (int stretch = 0, count = stretches.cut(code); stretch < count; stretch++) {
                graph.build(code, stretches.start(stretch), stretches.end(stretch));
                new Arrangement(graph, arranged).follow(groupsIn(graph));
            }
            block.setInstructions(arranged);
        }
    }

    private static boolean asksForGroups(MachineInstruction[] code, int start, int end) {
        for (int index = start; index < end; index++) {
            if (ScheduleHints.asksForGroups(code[index])) {
                return true;
            }
        }
        return false;
    }

    /** The requests that share a number form a pipeline, for the code since the last one of another. */
    private static List<Group> groupsIn(Dependences graph) {
        List<Group> groups = new ArrayList<>();
        int strategy = -1;
        int pipeline = 0;
        int start = 0;
        for (int node = 0; node < graph.count(); node++) {
            MachineInstruction hint = graph.instruction(node);
            if (hint.opcode() == GpuOpcode.SCHEDULE_GROUP) {
                boolean isNew = !groups.isEmpty() && ScheduleHints.argument(hint, 2) != pipeline;
                start = isNew && groups.getLast().end() < node - 1
                        ? groups.getLast().end()
                        : start;
                pipeline = ScheduleHints.argument(hint, 2);
                groups.add(new Group(
                        ScheduleHints.kindsIn(ScheduleHints.argument(hint, 0)),
                        ScheduleHints.argument(hint, 1),
                        start,
                        node));
            } else if (hint.opcode() == GpuOpcode.SCHEDULE_STRATEGY) {
                strategy = ScheduleHints.argument(hint, 0);
            }
        }
        return groups.isEmpty() && strategy >= 0 ? groupsFor(strategy, graph) : groups;
    }

    /** Deals the accesses to LDS, or for attention the exponentials, evenly among the products. */
    private static List<Group> groupsFor(int strategy, Dependences graph) {
        int dealt = ScheduleHints.kindsIn(
                strategy <= LAST_GEMM_STRATEGY ? ScheduleHints.LDS : ScheduleHints.TRANSCENDENTAL);
        int products = 0;
        int others = 0;
        for (int node = 0; node < graph.count(); node++) {
            int kind = ScheduleHints.kindOf(graph.instruction(node));
            products += kind == ScheduleHints.MATRIX ? 1 : 0;
            others += (kind & dealt) != 0 ? 1 : 0;
        }
        List<Group> groups = new ArrayList<>();
        for (int product = 0; product < products && others > 0; product++) {
            groups.add(new Group(dealt, Math.ceilDiv(others, products), 0, graph.count()));
            groups.add(new Group(ScheduleHints.MATRIX, 1, 0, graph.count()));
        }
        return groups;
    }

    /** The state for one stretch. */
    private static final class Arrangement {
        private final Dependences graph;
        private final InstructionList out;
        private final boolean[] isPlaced;

        /** By the kinds of a group: the node before which all of those are placed. */
        private final Map<Integer, Integer> cursors = new HashMap<>();

        /** The nodes that wait for their predecessors, and by node the next edge to follow. */
        private final int[] stack;

        private final int[] nextEdges;

        Arrangement(Dependences graph, InstructionList out) {
            this.graph = graph;
            this.out = out;
            isPlaced = new boolean[graph.count()];
            stack = new int[graph.count()];
            nextEdges = new int[graph.count()];
            Arrays.setAll(nextEdges, graph::firstIn);
        }

        void follow(List<Group> groups) {
            int named = 0;
            for (Group group : groups) {
                named |= group.kinds();
            }
            for (Group group : groups) {
                fill(group);
                out.add(new MachineInstruction(GpuOpcode.SCHEDULE_BARRIER, Bits.of(ScheduleHints.ALL_KINDS & ~named)));
            }
            for (int node = 0; node < graph.count(); node++) {
                place(node);
            }
        }

        private void fill(Group group) {
            int node = Math.max(cursors.getOrDefault(group.kinds(), 0), group.start());
            for (int left = group.size(); left > 0 && node < Math.min(group.end(), graph.movable()); node++) {
                if (!isPlaced[node] && (ScheduleHints.kindOf(graph.instruction(node)) & group.kinds()) != 0) {
                    place(node);
                    left--;
                }
            }
            cursors.put(group.kinds(), node);
        }

        private void place(int root) {
            int depth = 0;
            if (!isPlaced[root]) {
                stack[depth++] = root;
            }
            while (depth > 0) {
                int node = stack[depth - 1];
                int edge = nextEdges[node];
                if (edge == Dependences.NONE) {
                    depth--;
                    isPlaced[node] = true;
                    if (!ScheduleHints.asksForGroups(graph.instruction(node))) {
                        out.add(graph.instruction(node));
                    }
                } else {
                    nextEdges[node] = graph.nextIn(edge);
                    if (!isPlaced[graph.from(edge)]) {
                        stack[depth++] = graph.from(edge);
                    }
                }
            }
        }
    }
}
