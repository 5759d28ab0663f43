package dev.wavesmith.spirv.grammar;

import java.util.List;

/** What the table says of an {@link Enumerant}. */
public record Row(int value, Requirement requirement, List<OperandKind> operands) {
    Row(int value, Requirement requirement, OperandKind... operands) {
        this(value, requirement, List.of(operands));
    }
}
