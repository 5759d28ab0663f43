package dev.wavesmith.amdgpu.compiler.flow;

import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.MetadataNode;
import java.util.ArrayList;
import java.util.List;

/**
 * A run of instructions in one block that selection makes a loop. Those up to {@code isServed} run in all the lanes that
 * are left, the others in those for which it holds. In the IR it is a mark on each of the instructions named here.
 *
 * @param served the calls that need the loop, of which the last ends it
 */
public record Waterfall(Instruction first, Instruction isServed, List<Instruction> served) {
    /** It is also on a function that has any. */
    private static final String FIRST = "amdgpu.waterfall";

    private static final String CONDITION = "amdgpu.waterfall.condition";
    private static final String SERVED = "amdgpu.waterfall.served";

    void mark() {
        first.function().setMetadata(FIRST, MetadataNode.tuple());
        first.setMetadata(FIRST, MetadataNode.tuple());
        isServed.setMetadata(CONDITION, MetadataNode.tuple());
        served.forEach(call -> call.setMetadata(SERVED, MetadataNode.tuple()));
    }

    /** The result of such a call differs from round to round, and so by lane, although its operands do not. */
    public static boolean serves(Instruction call) {
        return call.metadata(SERVED) != null;
    }

    public static List<Waterfall> allIn(Function function) {
        if (function.metadata(FIRST) == null) {
            return List.of();
        }
        List<Waterfall> waterfalls = new ArrayList<>();
        Instruction first = null;
        for (Instruction instruction : function.instructions()) {
            if (instruction.metadata(FIRST) != null) {
                first = instruction;
            } else if (first != null && instruction.metadata(CONDITION) != null) {
                waterfalls.add(new Waterfall(first, instruction, new ArrayList<>()));
            } else if (!waterfalls.isEmpty() && serves(instruction)) {
                waterfalls.getLast().served().add(instruction);
            }
        }
        return waterfalls;
    }
}
