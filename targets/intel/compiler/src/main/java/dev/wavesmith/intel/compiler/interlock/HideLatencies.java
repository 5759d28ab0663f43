package dev.wavesmith.intel.compiler.interlock;

import dev.wavesmith.intel.compiler.mir.KernelBlock;
import dev.wavesmith.intel.compiler.mir.KernelCode;
import dev.wavesmith.intel.compiler.mir.KernelInstruction;
import dev.wavesmith.intel.compiler.mir.KernelPass;
import dev.wavesmith.intel.compiler.mir.RegisterUse;
import dev.wavesmith.intel.isa.Subfunction;
import dev.wavesmith.intel.isa.XeGpu;
import java.util.Arrays;
import java.util.List;

/** List scheduling: of the instructions whose operands are ready, the one with the longest way to the end goes first. */
public final class HideLatencies implements KernelPass {
    // Rough cycles from issue to result, as Intel's compiler estimates them. Only their order of size matters.
    private static final int ARITHMETIC = 10;
    private static final int MATH = 17;
    private static final int MATRIX = 32;
    private static final int LOCAL_MEMORY = 45;
    private static final int MEMORY = 200;
    /** Memory is one more thing to read and write. */
    private static final int ALL_MEMORY = RegisterUse.COUNT;

    @Override
    public void run(KernelCode code) {
        Region region = new Region();
        for (KernelBlock block : code.blocks()) {
            List<KernelInstruction> instructions = block.instructions();
            int start = 0;
            for (int end = 0; end <= instructions.size(); end++) {
                if (end == instructions.size() || instructions.get(end).effect() == KernelInstruction.Effect.ORDERS) {
                    if (end - start > 2) {
                        region.schedule(instructions.subList(start, end));
                    }
                    start = end + 1;
                }
            }
        }
    }

    private static int latency(KernelInstruction instruction) {
        if (instruction.message() != null) {
            return instruction.function() == Subfunction.SLM ? LOCAL_MEMORY : MEMORY;
        }
        return switch (instruction.opcode()) {
            case MATH -> MATH;
            case DPAS -> MATRIX;
            default -> ARITHMETIC;
        };
    }

    /** Lists of numbers, each a chain of links in one pool. */
    private static final class Links {
        int[] values = new int[256];
        int[] nexts = new int[256];
        /** Link 0 ends a chain. */
        int count = 1;

        int prepend(int value, int next) {
            if (count == values.length) {
                values = Arrays.copyOf(values, 2 * count);
                nexts = Arrays.copyOf(nexts, 2 * count);
            }
            values[count] = value;
            nexts[count] = next;
            return count++;
        }
    }

    /** A heap of instructions' numbers, the one with the least key first. */
    private static final class Heap {
        private long[] entries = new long[64];
        private int size;

        void add(int key, int node) {
            entries = size < entries.length ? entries : Arrays.copyOf(entries, 2 * size);
            long entry = (long) key << Integer.SIZE | node;
            int place = size++;
            for (; place > 0 && entries[(place - 1) / 2] > entry; place = (place - 1) / 2) {
                entries[place] = entries[(place - 1) / 2];
            }
            entries[place] = entry;
        }

        int leastKey() {
            return (int) (entries[0] >> Integer.SIZE);
        }

        int remove() {
            int node = (int) entries[0];
            long entry = entries[--size];
            int place = 0;
            for (int child = 1; child < size; child = 2 * place + 1) {
                child += child + 1 < size && entries[child + 1] < entries[child] ? 1 : 0;
                if (entries[child] >= entry) {
                    break;
                }
                entries[place] = entries[child];
                place = child;
            }
            entries[place] = entry;
            return node;
        }
    }

    /** Instructions between two that nothing moves past. */
    private static final class Region {
        private final RegisterUse use = new RegisterUse();
        private final Links links = new Links();
        private final int[] writers = new int[ALL_MEMORY + 1];
        private final int[] readers = new int[ALL_MEMORY + 1];
        private final Heap waiting = new Heap();
        private final Heap ready = new Heap();
        /** By instruction: a chain of those that follow it, each doubled, plus one if it needs the result. */
        private int[] successors = new int[0];

        private int[] unmet = new int[0];

        void schedule(List<KernelInstruction> instructions) {
            KernelInstruction[] nodes = instructions.toArray(new KernelInstruction[0]);
            connect(nodes);
            int[] heights = new int[nodes.length];
            for (int node = nodes.length - 1; node >= 0; node--) {
                for (int link = successors[node]; link != 0; link = links.nexts[link]) {
                    heights[node] = Math.max(heights[node], heights[links.values[link] / 2] + delay(nodes[node], link));
                }
                heights[node] = Math.max(heights[node], latency(nodes[node]));
                if (unmet[node] == 0) {
                    waiting.add(0, node);
                }
            }
            int[] earliest = new int[nodes.length];
            int clock = 0;
            for (int place = 0; place < nodes.length; place++) {
                clock = ready.size == 0 ? Math.max(clock, waiting.leastKey()) : clock;
                while (waiting.size > 0 && waiting.leastKey() <= clock) {
                    int node = waiting.remove();
                    ready.add(-heights[node], node);
                }
                int node = ready.remove();
                instructions.set(place, nodes[node]);
                for (int link = successors[node]; link != 0; link = links.nexts[link]) {
                    int next = links.values[link] / 2;
                    earliest[next] = Math.max(earliest[next], clock + delay(nodes[node], link));
                    if (--unmet[next] == 0) {
                        waiting.add(earliest[next], next);
                    }
                }
                clock += Math.ceilDiv(nodes[node].channels(), XeGpu.CHANNELS / 2);
            }
        }

        private int delay(KernelInstruction instruction, int link) {
            return links.values[link] % 2 != 0 ? latency(instruction) : 1;
        }

        private void connect(KernelInstruction[] nodes) {
            successors = new int[nodes.length];
            unmet = new int[nodes.length];
            links.count = 1;
            Arrays.fill(writers, -1);
            Arrays.fill(readers, 0);
            for (int node = 0; node < nodes.length; node++) {
                use.of(nodes[node]);
                for (int index = 0; index < use.readCount(); index++) {
                    read(use.read(index), node);
                }
                for (int index = 0; index < use.writeCount(); index++) {
                    write(use.write(index), node);
                }
                if (nodes[node].effect() == KernelInstruction.Effect.READS) {
                    read(ALL_MEMORY, node);
                } else if (nodes[node].effect() == KernelInstruction.Effect.WRITES) {
                    write(ALL_MEMORY, node);
                }
            }
        }

        private void read(int register, int node) {
            order(writers[register], node, register != ALL_MEMORY);
            readers[register] = links.prepend(node, readers[register]);
        }

        private void write(int register, int node) {
            order(writers[register], node, false);
            for (int link = readers[register]; link != 0; link = links.nexts[link]) {
                order(links.values[link], node, false);
            }
            writers[register] = node;
            readers[register] = 0;
        }

        private void order(int earlier, int later, boolean needsResult) {
            int value = 2 * later + (needsResult ? 1 : 0);
            if (earlier >= 0
                    && earlier != later
                    && (successors[earlier] == 0 || links.values[successors[earlier]] != value)) {
                successors[earlier] = links.prepend(value, successors[earlier]);
                unmet[later]++;
            }
        }
    }
}
