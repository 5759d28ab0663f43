package dev.wavesmith.ir;

import dev.wavesmith.base.Internal;
import dev.wavesmith.ir.internal.Revisions;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How an {@link Instruction} hangs in its function: its operands, and its place in a block. Each change to either keeps the
 * lists of users, the census and the revisions of the function true.
 */
public abstract sealed class User extends Annotated permits Instruction {
    private static final Value[] NO_OPERANDS = {};

    Value[] operands;
    int operandCount;

    @Nullable
    Block block;

    @Nullable
    Instruction previous;

    @Nullable
    Instruction next;

    int order;
    private int revision;

    User(Opcode opcode, Type type, Value[] operands) {
        super(type);
        this.opcode = opcode;
        this.operands = operands;
        this.operandCount = operands.length;
        for (Value operand : operands) {
            use(operand);
        }
    }

    // Operands

    public final int operandCount() {
        return operandCount;
    }

    public final Value operand(int index) {
        // The array may have spare room. Leaving the throw to its own check keeps this small enough to inline.
        return operands[index < operandCount ? index : -1];
    }

    /** A snapshot of the operands. */
    public final List<Value> operands() {
        return Arrays.asList(copyOfOperands(operandCount));
    }

    @Internal
    public final void setOperand(int index, Value value) {
        Value old = operand(index);
        if (old != value) {
            release(old);
            operands[index] = value;
            use(value);
        }
    }

    /** Replaces every operand that is {@code old}; also redirects a terminator's edges. */
    @Internal
    public final void replaceOperand(Value old, Value replacement) {
        for (int i = 0; i < operandCount; i++) {
            if (operands[i] == old) {
                setOperand(i, replacement);
            }
        }
    }

    // Place

    public final Block block() {
        if (block == null) {
            throw absent("the instruction is in no block");
        }
        return block;
    }

    @Override
    public final Function function() {
        return block().function;
    }

    public final IrModule module() {
        return function().module();
    }

    /** Whether the instruction is in no block. */
    @Internal
    public final boolean isErased() {
        return block == null;
    }

    public @Nullable Instruction next() {
        return next;
    }

    public @Nullable Instruction previous() {
        return previous;
    }

    /** Whether this is earlier than another instruction of its block. Constant time while nothing is inserted. */
    @Internal
    public final boolean comesBefore(Instruction other) {
        block().ensureOrdered();
        return order < other.order;
    }

    /** Puts this instruction, new or not, before another of the same function. */
    @Internal
    public final void moveBefore(Instruction other) {
        if (other != this) {
            detach();
            other.block().link(self(), other);
        }
    }

    @Internal
    public final void moveAfter(Instruction other) {
        if (other != this) {
            detach();
            other.block().link(self(), other.next);
        }
    }

    @Internal
    public final void moveToEnd(Block destination) {
        detach();
        destination.link(self(), null);
    }

    /** Deletes an instruction that nothing uses. Its debug records pass to the next instruction. */
    @Internal
    public final void erase() {
        for (int i = 0; i < operandCount; i++) {
            release(operands[i]);
        }
        operandCount = 0;
        if (hasUses()) {
            throw new IllegalStateException(this + " is still used by " + user(0));
        }
        if (block != null && hasDebugUsers()) {
            replaceDebugUses(module().constants().poison(type));
        }
        detach();
    }

    /** Replaces all uses and erases this instruction. A replacement instruction without a name takes this one's. */
    @Internal
    public final void replaceWith(Value replacement) {
        if (replacement == this) {
            return;
        }
        if (replacement instanceof Instruction instruction && instruction.name().isEmpty()) {
            instruction.setName(name());
        }
        replaceAllUsesWith(replacement);
        erase();
    }

    /** The {@linkplain Revisions#current revision} at which this came, moved, got another operand, or was left with at most one use. */
    @Internal
    public final int revision() {
        return revision;
    }

    final void touch() {
        if (block != null) {
            revision = block.function.revisions.current();
        }
    }

    /** Moves one use from a value that has forgotten its users already. */
    final void retargetOneUse(LocalValue old, Value replacement) {
        int index = 0;
        while (operands[index] != old) {
            index++;
        }
        operands[index] = replacement;
        use(replacement);
    }

    final void addOperand(Value value) {
        if (operandCount == operands.length) {
            operands = copyOfOperands(Math.max(2, operandCount * 2));
        }
        operands[operandCount++] = value;
        use(value);
    }

    final void removeOperand(int index) {
        if (block != null) {
            block.noteChange(opcode.isTerminator());
            touch();
        }
        release(operand(index));
        operandCount--;
        System.arraycopy(operands, index + 1, operands, index, operandCount - index);
    }

    final Value[] copyOfOperands(int length) {
        Value[] copy = new Value[length];
        for (int i = 0; i < Math.min(length, operandCount); i++) {
            copy[i] = operands[i];
        }
        return copy;
    }

    /** For {@link Function#releaseBody}. */
    final void cutLinks() {
        operands = NO_OPERANDS;
        previous = null;
        next = null;
        cutUsers();
    }

    private void use(Value value) {
        if (value instanceof LocalValue local) {
            local.addUser(self());
        } else if (block != null && value instanceof Constant constant) {
            block.function.census.addConstant(constant);
        }
        if (block != null) {
            block.function.census.addCallee(self());
            block.noteChange(value instanceof Block);
            touch();
        }
    }

    private void release(Value value) {
        if (value instanceof LocalValue local) {
            local.removeUser(self());
            if (local.useCount() <= 1 && local instanceof Instruction operand) {
                operand.touch();
            }
        }
    }

    private void detach() {
        if (block != null) {
            block.unlinkLeavingRecords(self());
        }
    }

    private Instruction self() {
        return (Instruction) this;
    }
}
