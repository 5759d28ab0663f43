package dev.wavesmith.optimizer.controlflow;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.LocalValue;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.DebugRecord;
import dev.wavesmith.optimizer.analysis.AliasScopes;
import dev.wavesmith.optimizer.fold.Simplifier;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Copies a set of blocks, so that the copies refer to each other where the originals did. */
public final class BlockCopier {
    private final IdentityHashMap<Value, Value> copies = new IdentityHashMap<>();
    private final ScopeCopies scopes = new ScopeCopies();
    private final @Nullable Simplifier simplifier;

    public BlockCopier() {
        this(null);
    }

    /** With a simplifier, what folds under the substitutions is not copied at all. */
    public BlockCopier(@Nullable Simplifier simplifier) {
        this.simplifier = simplifier;
    }

    /** Makes the copies use {@code replacement} for a value. An instruction that has one is not copied. */
    public void substitute(Value original, Value replacement) {
        copies.put(original, replacement);
    }

    /** What stands for a value or a block among the copies; itself if it lies outside the set. */
    public Value copyOf(Value original) {
        return original instanceof LocalValue ? copies.getOrDefault(original, original) : original;
    }

    public Block copyOf(Block original) {
        return (Block) copies.getOrDefault(original, original);
    }

    /**
     * Puts copies of the blocks after {@code place}, which may be in another function. The blocks come in reverse
     * post-order. The copied phis lose their entries from outside the set.
     */
    public List<Block> copy(List<Block> blocks, Block place) {
        List<Block> made = new ArrayList<>(blocks.size());
        for (Block block : blocks) {
            made.add(place.function().addBlockAfter(made.isEmpty() ? place : made.getLast(), block.name()));
            copies.put(block, made.getLast());
        }
        List<Instruction> phis = new ArrayList<>();
        for (Block block : blocks) {
            copyInstructions(block, phis, block.function() != place.function());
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

    /** After a copy into another function, declares the alias scopes that held for one run of the old one. */
    public void declareScopes(Instruction start) {
        scopes.undeclared().forEach(scope -> AliasScopes.declare(Builder.before(start), scope));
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

    /** After one block was copied, lets each use of its values take the original or the copy, whichever has run. */
    public void mergeValues(Block original) {
        for (Instruction value : original.instructions()) {
            if (isUsedElsewhere(value)) {
                SsaUpdater updater = new SsaUpdater(value.module().constants().poison(value.type()), value.name());
                updater.define(original, value);
                updater.define(copyOf(original), copyOf(value));
                updater.rewriteUses(value);
            }
        }
    }

    private static boolean isUsedElsewhere(Instruction value) {
        for (int i = 0; i < value.useCount(); i++) {
            if (value.user(i).block() != value.block() || value.user(i).is(Opcode.PHI)) {
                return true;
            }
        }
        return false;
    }

    private void copyInstructions(Block block, List<Instruction> phis, boolean leavesFunction) {
        Block destination = copyOf(block);
        for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
            if (copies.containsKey(instruction)) {
                continue;
            }
            Value[] operands = new Value[instruction.is(Opcode.PHI) ? 0 : instruction.operandCount()];
            for (int i = 0; i < operands.length; i++) {
                operands[i] = copyOf(instruction.operand(i));
            }
            Instruction copy = destination.append(instruction.copy(instruction.type(), operands));
            scopes.renew(copy, leavesFunction);
            Value simpler = simplifier == null || copy.hasSideEffects() ? null : simplifier.simplify(copy);
            if (simpler != null) {
                copy.erase();
            } else if (instruction.is(Opcode.PHI)) {
                phis.add(instruction);
            }
            copies.put(instruction, simpler != null ? simpler : copy);
        }
    }

    /** The records of an instruction that was not copied pass to the next one that was. */
    private void copyDebugRecords(Block block) {
        Instruction place = copyOf(block).terminator();
        for (Instruction instruction = block.last(); instruction != null; instruction = instruction.previous()) {
            if (copyOf(instruction) == place.previous()) {
                place = Objects.requireNonNull(place.previous());
            }
            if (!instruction.debugRecords().isEmpty()) {
                Instruction holder = place.is(Opcode.PHI) ? place.block().firstNonPhi() : place;
                List<DebugRecord> records = new ArrayList<>();
                instruction.debugRecords().forEach(record -> records.add(record.copy(this::copyOf)));
                records.addAll(holder.debugRecords());
                holder.setDebugRecords(records);
            }
        }
    }
}
