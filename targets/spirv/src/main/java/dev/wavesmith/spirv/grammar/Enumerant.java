package dev.wavesmith.spirv.grammar;

import java.util.List;

/** A named number of the specification: an opcode, or a value of an operand. */
public interface Enumerant {
    String name();

    EnumerantRow row();

    default String spelling() {
        return name();
    }

    default int value() {
        return row().value();
    }

    default Requirement requirement() {
        return row().requirement();
    }

    /** The operands that follow this number. */
    default List<OperandKind> operands() {
        return row().operands();
    }
}
