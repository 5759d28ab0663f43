package dev.wavesmith.ir;

import dev.wavesmith.base.Internal;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An operation on constants that cannot be folded, usually because one is the address of a global. */
public final class ConstantExpression extends Constant {
    private final Opcode operation;
    private final List<Constant> operands;
    private final int flags;
    private final @Nullable Type sourceType;
    private final @Nullable Predicate predicate;

    ConstantExpression(
            Opcode opcode,
            Type type,
            List<Constant> operands,
            int flags,
            @Nullable Type sourceType,
            @Nullable Predicate predicate) {
        super(type);
        this.operation = opcode;
        this.operands = List.copyOf(operands);
        this.flags = flags;
        this.sourceType = sourceType;
        this.predicate = predicate;
    }

    public Opcode opcode() {
        return operation;
    }

    /** In the order of the instruction with this operation. */
    public List<Constant> operands() {
        return operands;
    }

    public Constant operand(int index) {
        return operands.get(index);
    }

    /** A set of {@link Flags}. */
    public int flags() {
        return flags;
    }

    /** The type that a {@code getelementptr} indexes. */
    public Type sourceType() {
        return Objects.requireNonNull(sourceType, "not a getelementptr");
    }

    /** The condition of a comparison. */
    public Predicate predicate() {
        return Objects.requireNonNull(predicate, "not a comparison");
    }

    /** An instruction that computes the same value, in no block yet. */
    @Internal
    public Instruction toInstruction() {
        Instruction instruction = new Instruction(operation, type, operands.toArray(new Value[0])).setFlags(flags);
        if (sourceType != null) {
            instruction.setSourceType(sourceType);
        }
        if (predicate != null) {
            instruction.setPredicate(predicate);
        }
        return instruction;
    }

    InternKey key() {
        return new InternKey(operation, flags, Arrays.asList(type, operands, sourceType, predicate));
    }

    @Override
    public String toString() {
        return operation.keyword() + " " + operands;
    }
}
