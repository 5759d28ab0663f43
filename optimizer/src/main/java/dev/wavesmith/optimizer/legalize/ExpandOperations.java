package dev.wavesmith.optimizer.legalize;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.pass.FunctionPass;
import java.util.Arrays;

/**
 * Replaces each instruction by the first {@link Expansion} that applies to it. What an expansion emits is expanded in
 * turn, so a rule need only take one step towards legal code.
 */
public final class ExpandOperations implements FunctionPass {
    private final String name;
    private final Expansion[] expansions;

    public ExpandOperations(String name, Expansion... expansions) {
        this.name = name;
        this.expansions = expansions.clone();
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public void run(Function function) {
        expandAll(function, expansions);
    }

    /** For expansions that hold facts about one function, and so cannot be part of a pass. */
    public static void expandAll(Function function, Expansion... expansions) {
        Builder b = new Builder(function.module());
        for (Block block = function.entry(); block != null; block = block.next()) {
            Instruction instruction = block.first();
            while (instruction != null) {
                Instruction previous = instruction.previous();
                if (expand(b, instruction, expansions)) {
                    instruction = previous == null ? block.first() : previous.next();
                } else {
                    instruction = instruction.next();
                }
            }
        }
    }

    private static boolean expand(Builder b, Instruction instruction, Expansion[] expansions) {
        b.placeBefore(instruction);
        for (Expansion expansion : expansions) {
            Value result = expansion.expand(b, instruction);
            if (result != null) {
                b.setFastMath(0);
                replace(instruction, result);
                return true;
            }
        }
        return false;
    }

    private static void replace(Instruction instruction, Value result) {
        if (instruction.type().isVoid()) {
            instruction.erase();
            return;
        }
        if (instruction.type().isAggregate()) {
            forwardFields(instruction, result);
        }
        instruction.replaceWith(result);
    }

    /** Hands the fields of a struct that was just built to those who extract them, so that no struct remains. */
    private static void forwardFields(Instruction instruction, Value struct) {
        for (Instruction user : instruction.users()) {
            if (!user.is(Opcode.EXTRACTVALUE)) {
                continue;
            }
            Value link = struct;
            while (link instanceof Instruction insert && insert.is(Opcode.INSERTVALUE)) {
                if (Arrays.equals(insert.indices(), user.indices())) {
                    user.replaceWith(insert.operand(1));
                    break;
                }
                link = insert.operand(0);
            }
        }
    }
}
