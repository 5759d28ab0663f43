package dev.wavesmith.ir;

/**
 * What a function has held at any time. Nothing is ever taken out, so it can only tell a pass that there is nothing for
 * it to find; but that is the usual case, and saves a walk over the function.
 */
final class Census {
    private static final int MAX_TYPES = 48;

    /** A bit for each opcode. */
    private long opcodes;

    private final Type[] types = new Type[MAX_TYPES];
    private int typeCount;
    private boolean hasAddressConstants;

    void add(Instruction instruction) {
        addOpcode(instruction.opcode());
        addType(instruction.type);
        for (int i = 0; i < instruction.operandCount(); i++) {
            if (instruction.operand(i) instanceof Constant constant) {
                addConstant(constant);
            }
        }
    }

    void addAll(Census other) {
        opcodes |= other.opcodes;
        hasAddressConstants |= other.hasAddressConstants;
        for (int i = 0; i < other.typeCount; i++) {
            addType(other.types[i]);
        }
    }

    void addOpcode(Opcode opcode) {
        opcodes |= bit(opcode);
    }

    void addConstant(Constant constant) {
        addType(constant.type);
        hasAddressConstants |= constant instanceof ConstantExpression
                || constant instanceof GlobalVariable
                || constant instanceof GlobalAlias
                || (constant instanceof ConstantAggregate list && list.holdsAddress());
    }

    void addType(Type type) {
        for (int i = 0; i < typeCount; i++) {
            if (types[i] == type) {
                return;
            }
        }
        if (typeCount < MAX_TYPES) {
            types[typeCount++] = type;
        }
    }

    boolean mayHave(Opcode opcode) {
        return (opcodes & bit(opcode)) != 0;
    }

    boolean mayHaveType(java.util.function.Predicate<Type> wanted) {
        for (int i = 0; i < typeCount; i++) {
            if (wanted.test(types[i])) {
                return true;
            }
        }
        return typeCount == MAX_TYPES;
    }

    boolean mayHaveAddressConstants() {
        return hasAddressConstants;
    }

    @SuppressWarnings("EnumOrdinal") // Should opcodes ever outnumber the bits, two share one, which only costs a walk.
    private static long bit(Opcode opcode) {
        return 1L << opcode.ordinal();
    }
}
