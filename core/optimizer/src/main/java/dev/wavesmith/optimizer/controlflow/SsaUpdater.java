package dev.wavesmith.optimizer.controlflow;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Builds SSA form for one variable: given the value that some blocks leave in it, finds its value anywhere, and adds
 * phis where needed. This is Braun et al., "Simple and Efficient Construction of Static Single Assignment Form", with
 * worklists in place of recursion. All definitions must be given before the first question.
 */
public final class SsaUpdater {
    private final Type type;
    private final String name;
    private final Constant initial;
    private final Map<Block, Value> atEnd = new HashMap<>();
    private final Map<Block, Value> atStart = new HashMap<>();

    /** What became of the phis that turned out to be needless. */
    private final Map<Value, Value> replacements = new HashMap<>();

    private final List<Instruction> phis = new ArrayList<>();
    private final List<Block> path = new ArrayList<>();
    private java.util.function.@Nullable Function<Block, @Nullable Value> onDemand;

    private Shortcuts.@Nullable ForVariable shortcuts;

    /** {@code initial} is the variable's value before any definition. */
    public SsaUpdater(Constant initial, String name) {
        this.type = initial.type();
        this.name = name;
        this.initial = initial;
    }

    /** Has a rule say what the variable holds at the end of a block, or null, for just those blocks that matter. */
    public void defineOnDemand(java.util.function.Function<Block, @Nullable Value> rule) {
        onDemand = rule;
    }

    private @Nullable Value definedIn(Block block) {
        Value value = atEnd.get(block);
        if (value == null && onDemand != null) {
            value = onDemand.apply(block);
            if (value != null) {
                define(block, value);
            }
        }
        return value;
    }

    /** Says what the variable holds at the end of a block. */
    public void define(Block block, Value value) {
        atEnd.put(block, value);
    }

    /** Speeds up the questions that follow. No definition may be left to a rule. */
    public void take(Shortcuts all) {
        if (shortcuts == null) {
            shortcuts = all.new ForVariable(atEnd.keySet());
        }
    }

    public Value valueAtEnd(Block block) {
        Value defined = definedIn(block);
        return defined != null ? defined : valueAtStart(block);
    }

    public Value valueAtStart(Block block) {
        // Unoptimized code sets most variables once, at the start.
        Block entry = block.function().entry();
        Value only = atEnd.size() == 1 && block != entry ? atEnd.get(entry) : null;
        if (only != null) {
            return only;
        }
        int firstNew = phis.size();
        Value value = lookUp(block);
        for (int i = firstNew; i < phis.size(); i++) {
            Instruction phi = phis.get(i);
            for (int p = 0; p < phi.block().predecessorCount(); p++) {
                Block predecessor = phi.block().predecessor(p);
                Value defined = definedIn(predecessor);
                phi.addIncoming(defined != null ? defined : lookUp(predecessor), predecessor);
            }
        }
        if (firstNew < phis.size()) {
            removeNeedlessPhis(phis.subList(firstNew, phis.size()));
        }
        return resolve(value);
    }

    /** Makes each use of a definition outside its own block take the value that the variable has there. */
    public void rewriteUses(Instruction definition) {
        for (Instruction user : definition.users()) {
            for (int i = 0; i < user.operandCount(); i++) {
                if (user.operand(i) != definition) {
                    continue;
                }
                if (user.opcode() == Opcode.PHI) {
                    user.setOperand(i, valueAtEnd(user.incomingBlock(i)));
                } else if (user.block() != definition.block()) {
                    user.setOperand(i, valueAtStart(user.block()));
                }
            }
        }
    }

    /** The phis that were added so far. */
    public List<Instruction> phis() {
        return List.copyOf(phis);
    }

    /** Walks up to a known value, or to a join, which gets an empty phi. */
    private Value lookUp(Block start) {
        Block block = start;
        path.clear();
        Value value = atStart.get(block);
        while (value == null && source(block) instanceof Block source) {
            // Stays only on a cycle that cannot be reached.
            atStart.put(block, initial);
            path.add(block);
            block = source;
            Value defined = definedIn(block);
            value = defined != null ? defined : atStart.get(block);
        }
        if (value == null) {
            value = block.predecessorCount() == 0 ? initial : addPhi(block);
            atStart.put(block, value);
        }
        value = resolve(value);
        for (Block passed : path) {
            atStart.put(passed, value);
        }
        return value;
    }

    private @Nullable Block source(Block block) {
        if (shortcuts != null) {
            return shortcuts.source(block);
        }
        return block.predecessorCount() == 1 ? block.predecessor(0) : null;
    }

    private Instruction addPhi(Block block) {
        Instruction phi = Builder.before(block.first()).phi(type);
        phi.setName(name);
        phis.add(phi);
        return phi;
    }

    private void removeNeedlessPhis(List<Instruction> added) {
        int firstId = added.getFirst().id();
        List<Instruction> pending = new ArrayList<>(added);
        while (!pending.isEmpty()) {
            Instruction phi = pending.removeLast();
            Value only = phi.isErased() || phi.id() < firstId ? null : Edges.onlyIncomingValue(phi);
            if (only != null) {
                pending.addAll(phi.users());
                replacements.put(phi, only);
                phi.replaceAllUsesWith(only);
                phi.erase();
            }
        }
        added.removeIf(Instruction::isErased);
    }

    private Value resolve(Value value) {
        Value resolved = value;
        for (Value next = replacements.get(value); next != null; next = replacements.get(next)) {
            resolved = next;
        }
        if (resolved != value) {
            replacements.put(value, resolved);
        }
        return resolved;
    }
}
