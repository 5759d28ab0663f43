package dev.wavesmith.optimizer.controlflow;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.DebugRecord;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Copies a set of blocks, so that the copies refer to each other where the originals did. */
public final class BlockCopier {
    private final Map<Value, Value> copies = new HashMap<>();

    /** Makes the copies use {@code replacement} for a value. An instruction that has one is not copied. */
    public void substitute(Value original, Value replacement) {
        copies.put(original, replacement);
    }

    /** What stands for a value or a block among the copies; itself if it lies outside the set. */
    public Value copyOf(Value original) {
        return copies.getOrDefault(original, original);
    }

    public Block copyOf(Block original) {
        return (Block) copies.getOrDefault(original, original);
    }

    /**
     * Puts copies of the blocks after {@code place}, which may be in another function. The blocks come in reverse
     * post-order. The copied phis lose their entries from outside the set.
     */
    public List<Block> copy(List<Block> blocks, Block place) {
        List<Block> made = new ArrayList<>();
        for (Block block : blocks) {
            made.add(place.function().addBlockAfter(made.isEmpty() ? place : made.getLast(), block.name()));
            copies.put(block, made.getLast());
        }
        List<Instruction> phis = new ArrayList<>();
        for (Block block : blocks) {
            for (Instruction instruction : block) {
                if (!copies.containsKey(instruction)) {
                    copies.put(instruction, copyOf(block).append(copy(instruction)));
                    if (instruction.opcode() == Opcode.PHI) {
                        phis.add(instruction);
                    }
                }
            }
        }
        for (Instruction phi : phis) {
            for (int i = 0; i < phi.operandCount(); i++) {
                if (copies.containsKey(phi.incomingBlock(i))) {
                    ((Instruction) copyOf(phi)).addIncoming(copyOf(phi.operand(i)), copyOf(phi.incomingBlock(i)));
                }
            }
        }
        for (Block block : blocks) {
            copyDebugRecords(block);
        }
        return made;
    }

    /** Gives the phis of a block outside the set an entry for each edge from a copy. */
    public void extendPhis(Block target) {
        for (Instruction phi : target.phis()) {
            int count = phi.operandCount();
            for (int i = 0; i < count; i++) {
                if (copies.containsKey(phi.incomingBlock(i))) {
                    phi.addIncoming(copyOf(phi.operand(i)), copyOf(phi.incomingBlock(i)));
                }
            }
        }
    }

    private Instruction copy(Instruction instruction) {
        Value[] operands = new Value[instruction.opcode() == Opcode.PHI ? 0 : instruction.operandCount()];
        for (int i = 0; i < operands.length; i++) {
            operands[i] = copyOf(instruction.operand(i));
        }
        // Scopes promise something about one run of the code, not about two copies of it.
        Instruction copy = instruction.copy(instruction.type(), operands);
        return copy.attachments().isEmpty()
                ? copy
                : copy.setMetadata("alias.scope", null)
                        .setMetadata("noalias", null)
                        .setMetadata("amdgpu.noclobber", null);
    }

    private void copyDebugRecords(Block block) {
        for (Instruction instruction : block) {
            for (DebugRecord record : instruction.debugRecords()) {
                if (copyOf(instruction) instanceof Instruction copy && copy.block() == copyOf(block)) {
                    copy.addDebugRecord(record.copy(this::copyOf));
                }
            }
        }
    }
}
