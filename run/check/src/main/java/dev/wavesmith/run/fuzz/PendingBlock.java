package dev.wavesmith.run.fuzz;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Value;
import java.util.ArrayList;
import java.util.List;

/** A block that is yet to be reached by several edges. It gives the variables a phi where the edges disagree. */
final class PendingBlock {
    private record Edge(Block from, List<Value> variables) {}

    private final Block block;
    private final int variableCount;
    private final List<Edge> edges = new ArrayList<>();
    private final List<Instruction> openPhis = new ArrayList<>();

    PendingBlock(Block block, int variableCount) {
        this.block = block;
        this.variableCount = variableCount;
    }

    /** Notes an edge that is about to be made, and returns its target. */
    Block target(Block from, List<Value> variables) {
        edges.add(new Edge(from, List.copyOf(variables.subList(0, variableCount))));
        for (int index = 0; index < openPhis.size(); index++) {
            openPhis.get(index).addIncoming(variables.get(index), from);
        }
        return block;
    }

    /** Goes on at this label, and returns the variables there. {@code moreEdgesFollow} makes it a loop's header. */
    List<Value> enter(Builder b, boolean moreEdgesFollow) {
        block.moveAfter(b.block());
        b.placeAtEnd(block);
        List<Value> variables = new ArrayList<>();
        for (Value first : edges.getFirst().variables()) {
            int index = variables.size();
            if (!moreEdgesFollow
                    && edges.stream().allMatch(edge -> edge.variables().get(index) == first)) {
                variables.add(first);
                continue;
            }
            Instruction phi = b.phi(first.type());
            edges.forEach(edge -> phi.addIncoming(edge.variables().get(index), edge.from()));
            variables.add(phi);
            if (moreEdgesFollow) {
                openPhis.add(phi);
            }
        }
        return variables;
    }
}
