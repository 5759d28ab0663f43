package dev.wavesmith.ir;

/**
 * What a function has held at any time. Nothing is ever taken out, so it can only tell a pass that there is nothing for
 * it to find; but that is the usual case, and saves a walk over the function.
 */
final class Census {
    /** The lists are searched one by one. A function that overflows them only loses the shortcut. */
    private static final int MAX_TYPES = 48;

    private static final int MAX_CALLEES = 64;

    /** A bit for each opcode. */
    private long opcodes;

    private final Type[] types = new Type[MAX_TYPES];
    private int typeCount;
    private final Value[] callees = new Value[MAX_CALLEES];
    private int calleeCount;
    private boolean hasAddressConstants;

    void add(Instruction instruction) {
        addOpcode(instruction.opcode());
        addType(instruction.type);
        addCallee(instruction);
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
        for (int i = 0; i < other.calleeCount; i++) {
            calleeCount = enter(other.callees[i], callees, calleeCount);
        }
    }

    void addOpcode(Opcode opcode) {
        opcodes |= bit(opcode);
    }

    void addCallee(Instruction instruction) {
        if (instruction.opcode() == Opcode.CALL && instruction.operandCount() > 0) {
            calleeCount = enter(instruction.callee(), callees, calleeCount);
        }
    }

    void addConstant(Constant constant) {
        addType(constant.type);
        hasAddressConstants |= constant instanceof ConstantExpression
                || constant instanceof GlobalVariable
                || constant instanceof GlobalAlias
                || (constant instanceof ConstantAggregate list && list.holdsAddress());
    }

    void addType(Type type) {
        typeCount = enter(type, types, typeCount);
    }

    /** Returns the new count. A list that is full stands for everything. */
    private static <T> int enter(T item, T[] list, int count) {
        for (int i = 0; i < count; i++) {
            if (list[i] == item) {
                return count;
            }
        }
        if (count == list.length) {
            return count;
        }
        list[count] = item;
        return count + 1;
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

    boolean mayCall(java.util.function.Predicate<Value> wanted) {
        for (int i = 0; i < calleeCount; i++) {
            if (wanted.test(callees[i])) {
                return true;
            }
        }
        return calleeCount == MAX_CALLEES;
    }

    boolean mayHaveAddressConstants() {
        return hasAddressConstants;
    }

    @SuppressWarnings("EnumOrdinal") // Should opcodes ever outnumber the bits, two share one, which only costs a walk.
    private static long bit(Opcode opcode) {
        return 1L << opcode.ordinal();
    }
}
