package dev.wavesmith.spirv.grammar;

import java.util.List;

/** What the table says of an {@link Enumerant}. */
public record EnumerantRow(int value, Requirement requirement, List<OperandKind> operands) {
    EnumerantRow(int value, Requirement requirement, OperandKind... operands) {
        this(value, requirement, List.of(operands));
    }
}
