package dev.wavesmith.intel.igc.passes;

import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.LocalValue;
import java.util.HashSet;
import java.util.Set;

/** Names new values as LLVM does: a name that is taken gets the next number of a count kept for the whole function. */
final class LocalNames {
    private final Set<String> taken = new HashSet<>();
    private int count;

    LocalNames(Function function) {
        function.arguments().forEach(argument -> taken.add(argument.name()));
        function.blocks().forEach(block -> taken.add(block.name()));
        function.instructions().forEach(instruction -> taken.add(instruction.name()));
    }

    void name(LocalValue value, String wanted) {
        if (wanted.isEmpty()) {
            return;
        }
        String name = wanted;
        while (!taken.add(name)) {
            name = wanted + ++count;
        }
        value.setName(name);
    }

    void release(LocalValue value) {
        taken.remove(value.name());
    }
}
