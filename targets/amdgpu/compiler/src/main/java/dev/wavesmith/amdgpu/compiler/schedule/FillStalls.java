package dev.wavesmith.amdgpu.compiler.schedule;

import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.MachinePass;
import dev.wavesmith.amdgpu.compiler.mir.Units;
import dev.wavesmith.amdgpu.isa.MachineModel;

/**
 * Once registers are assigned, moves later instructions up into the slots in which the next one would wait. It goes
 * top-down and takes the instruction with the least stall, and of those the earliest, so code without stalls stays as it is.
 */
public final class FillStalls implements MachinePass {
    /** Only so many ready instructions are compared, which keeps long stretches linear. */
    private static final int WINDOW = 16;

    @Override
    public void run(MachineFunction function) {
        Dependences graph = new Dependences(function, Units.FIRST_VIRTUAL);
        Stretches stretches = new Stretches();
        for (MachineBlock block : function.blocks()) {
            MachineInstruction[] code = block.code();
            for (int stretch = 0, count = stretches.cut(code); stretch < count; stretch++) {
                if (stretches.end(stretch) - stretches.start(stretch) > 2) {
                    graph.build(code, stretches.start(stretch), stretches.end(stretch));
                    new TopDown(graph).writeTo(code, stretches.start(stretch));
                }
            }
        }
    }

    /** The state for one stretch. */
    @SuppressWarnings("EnumOrdinal")
    private static final class TopDown {
        private static final int PIPES = MachineModel.Pipe.values().length;

        private final Dependences graph;
        private final int movable;
        private final int[] unplacedPredecessors;
        private final int[] earliest;
        private final int[] pipeFreeAt = new int[PIPES];

        /** Holds the nodes {@linkplain #mirrored mirrored}, since it is searched from the greatest. */
        private final NodeSet ready;

        private int clock;

        TopDown(Dependences graph) {
            this.graph = graph;
            movable = graph.movable();
            unplacedPredecessors = graph.predecessorCounts();
            earliest = new int[graph.count()];
            ready = new NodeSet(movable);
            for (int node = 0; node < movable; node++) {
                if (unplacedPredecessors[node] == 0) {
                    ready.add(mirrored(node));
                }
            }
        }

        private int mirrored(int node) {
            return movable - 1 - node;
        }

        void writeTo(MachineInstruction[] code, int start) {
            for (int slot = 0; slot < movable; slot++) {
                int node = leastStalled();
                place(node);
                code[start + slot] = graph.instruction(node);
            }
        }

        private int leastStalled() {
            int member = ready.below(movable);
            int best = mirrored(member);
            for (int seen = 1; seen < WINDOW && issueSlot(best) > clock; seen++) {
                member = ready.below(member);
                if (member == NodeSet.NONE) {
                    break;
                }
                best = issueSlot(mirrored(member)) < issueSlot(best) ? mirrored(member) : best;
            }
            return best;
        }

        private int issueSlot(int node) {
            return Math.max(Math.max(clock, earliest[node]), graph.pipeSlots(node) == 1 ? 0 : pipeFreeAt[pipe(node)]);
        }

        private int pipe(int node) {
            return MachineModel.pipe(graph.instruction(node).opcode()).ordinal();
        }

        private void place(int node) {
            int issued = issueSlot(node);
            clock = issued + (graph.resultLatency(node) == 0 ? 0 : 1);
            pipeFreeAt[pipe(node)] = issued + graph.pipeSlots(node);
            ready.remove(mirrored(node));
            for (int edge = graph.firstOut(node); edge != Dependences.NONE; edge = graph.nextOut(edge)) {
                int successor = graph.to(edge);
                earliest[successor] = Math.max(earliest[successor], issued + graph.latency(edge));
                if (--unplacedPredecessors[successor] == 0 && successor < movable) {
                    ready.add(mirrored(successor));
                }
            }
        }
    }
}
