package dev.wavesmith.amdgpu.compiler.registers;

import dev.wavesmith.amdgpu.compiler.analysis.LiveIntervals;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.IntLists;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A loop of machine code as a range of positions. Expects the layout of {@code flow}: each loop lies together, and is
 * entered only at its first block.
 */
final class LoopSpan {
    final MachineBlock header;
    final @Nullable LoopSpan parent;
    final int start;
    final int end;

    /** The one block that leads into it, if that leads nowhere else. */
    final @Nullable MachineBlock preheader;

    private LoopSpan(
            MachineBlock header, @Nullable LoopSpan parent, int start, int end, @Nullable MachineBlock preheader) {
        this.header = header;
        this.parent = parent;
        this.start = start;
        this.end = end;
        this.preheader = preheader;
    }

    /** By block: the innermost loop around it, in the graph along which a bank's values flow. */
    static @Nullable LoopSpan[] find(
            MachineFunction function, Bank bank, IntLists predecessors, LiveIntervals intervals) {
        List<MachineBlock> blocks = function.blocks();
        @Nullable LoopSpan[] innermost = new LoopSpan[blocks.size()];
        LoopSpan open = null;
        for (MachineBlock block : blocks) {
            int start = intervals.blockStart(block.index());
            while (open != null && open.end <= start) {
                open = open.parent;
            }
            int lastLatch = -1;
            int entries = 0;
            MachineBlock entry = block;
            for (int link = predecessors.first(block.index()); link != IntLists.END; link = predecessors.next(link)) {
                int predecessor = predecessors.element(link);
                lastLatch = Math.max(lastLatch, predecessor);
                entries += predecessor < block.index() ? 1 : 0;
                entry = predecessor < block.index() ? blocks.get(predecessor) : entry;
            }
            if (lastLatch >= block.index()) {
                boolean hasPreheader = entries == 1 && entry.successors(bank).size() == 1;
                open = new LoopSpan(
                        block, open, start, intervals.blockStart(lastLatch + 1), hasPreheader ? entry : null);
            }
            innermost[block.index()] = open;
        }
        return innermost;
    }
}
