package dev.wavesmith.ir;

/** Anything that can be an operand. */
public abstract sealed class Value permits LocalValue, Constant, InlineAsm, MetadataOperand {
    Type type;

    /** Null unless this is an instruction. It is kept here so that {@link #is(Opcode)} is a single comparison. */
    @SuppressWarnings("NullAway.Init")
    Opcode opcode;

    Value(Type type) {
        this.type = type;
    }

    public final Type type() {
        return type;
    }

    /** The name without its sigil; empty for a value that has none. */
    public String name() {
        return "";
    }

    /** Whether this is an instruction with the given opcode. */
    public final boolean is(Opcode opcode) {
        return this.opcode == opcode;
    }

    /** Whether this is a call of the given intrinsic. */
    public final boolean is(Intrinsic intrinsic) {
        return this instanceof Instruction instruction && instruction.intrinsic() == intrinsic;
    }
}
