package dev.wavesmith.optimizer.legalize;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.pass.FunctionPass;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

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
        Dispatch dispatch = new Dispatch(new Builder(function.module()), expansions);
        for (Block block = function.entry(); block != null; block = block.next()) {
            dispatch.expand(block);
        }
    }

    /** Tries on each instruction only the expansions that handle its opcode. */
    private static final class Dispatch {
        private static final int OPCODES = Opcode.values().length;

        private final Builder b;
        private final Expansion[] expansions;
        private final Expansion[] scratch;
        private final Expansion[] @Nullable [] byOpcode = new Expansion[OPCODES][];

        Dispatch(Builder b, Expansion[] expansions) {
            this.b = b;
            this.expansions = expansions;
            this.scratch = new Expansion[expansions.length];
        }

        @SuppressWarnings("EnumOrdinal") // It indexes a table of all opcodes.
        void expand(Block block) {
            Instruction instruction = block.first();
            while (instruction != null) {
                Expansion[] candidates = byOpcode[instruction.opcode().ordinal()];
                if (candidates == null) {
                    candidates = handlersOf(instruction.opcode());
                    byOpcode[instruction.opcode().ordinal()] = candidates;
                }
                Instruction previous = instruction.previous();
                if (candidates.length > 0 && expand(instruction, candidates)) {
                    instruction = previous == null ? block.first() : previous.next();
                } else {
                    instruction = instruction.next();
                }
            }
        }

        private Expansion[] handlersOf(Opcode opcode) {
            int count = 0;
            for (Expansion expansion : expansions) {
                if (expansion.handles(opcode)) {
                    scratch[count++] = expansion;
                }
            }
            Expansion[] handlers = new Expansion[count];
            System.arraycopy(scratch, 0, handlers, 0, count);
            return handlers;
        }

        private boolean expand(Instruction instruction, Expansion[] candidates) {
            b.placeBefore(instruction);
            for (Expansion expansion : candidates) {
                Value result = expansion.expand(b, instruction);
                if (result != null) {
                    b.setFastMath(0);
                    replace(instruction, result);
                    return true;
                }
            }
            return false;
        }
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
