package dev.wavesmith.ir;

/** What an instruction does. Each comment gives the operands in order. */
public enum Opcode {
    /** Nothing, or the value. */
    RET("ret", Family.TERMINATOR),
    /** Target. */
    BR("br", Family.TERMINATOR),
    /** Condition, target if true, target if false. */
    COND_BR("br", Family.TERMINATOR),
    /** Value, default target, then a constant and a target for each case. */
    SWITCH("switch", Family.TERMINATOR),
    UNREACHABLE("unreachable", Family.TERMINATOR),
    FNEG("fneg", Family.OTHER),
    ADD("add", Family.INTEGER_BINARY),
    SUB("sub", Family.INTEGER_BINARY),
    MUL("mul", Family.INTEGER_BINARY),
    UDIV("udiv", Family.INTEGER_BINARY),
    SDIV("sdiv", Family.INTEGER_BINARY),
    UREM("urem", Family.INTEGER_BINARY),
    SREM("srem", Family.INTEGER_BINARY),
    SHL("shl", Family.INTEGER_BINARY),
    LSHR("lshr", Family.INTEGER_BINARY),
    ASHR("ashr", Family.INTEGER_BINARY),
    AND("and", Family.INTEGER_BINARY),
    OR("or", Family.INTEGER_BINARY),
    XOR("xor", Family.INTEGER_BINARY),
    FADD("fadd", Family.FLOAT_BINARY),
    FSUB("fsub", Family.FLOAT_BINARY),
    FMUL("fmul", Family.FLOAT_BINARY),
    FDIV("fdiv", Family.FLOAT_BINARY),
    FREM("frem", Family.FLOAT_BINARY),
    TRUNC("trunc", Family.CAST),
    ZEXT("zext", Family.CAST),
    SEXT("sext", Family.CAST),
    FPTRUNC("fptrunc", Family.CAST),
    FPEXT("fpext", Family.CAST),
    FPTOUI("fptoui", Family.CAST),
    FPTOSI("fptosi", Family.CAST),
    UITOFP("uitofp", Family.CAST),
    SITOFP("sitofp", Family.CAST),
    PTRTOINT("ptrtoint", Family.CAST),
    PTRTOADDR("ptrtoaddr", Family.CAST),
    INTTOPTR("inttoptr", Family.CAST),
    BITCAST("bitcast", Family.CAST),
    ADDRSPACECAST("addrspacecast", Family.CAST),
    ICMP("icmp", Family.COMPARE),
    FCMP("fcmp", Family.COMPARE),
    /** Condition, value if true, value if false. */
    SELECT("select", Family.OTHER),
    /** The incoming values; their blocks are not operands. */
    PHI("phi", Family.OTHER),
    FREEZE("freeze", Family.OTHER),
    /** Vector, index. */
    EXTRACTELEMENT("extractelement", Family.OTHER),
    /** Vector, element, index. */
    INSERTELEMENT("insertelement", Family.OTHER),
    /** Two vectors; the mask is {@link Instruction#indices()}. */
    SHUFFLEVECTOR("shufflevector", Family.OTHER),
    /** Aggregate; the path is {@link Instruction#indices()}. */
    EXTRACTVALUE("extractvalue", Family.OTHER),
    /** Aggregate, element; the path is {@link Instruction#indices()}. */
    INSERTVALUE("insertvalue", Family.OTHER),
    /** How many of {@link Instruction#sourceType()}. */
    ALLOCA("alloca", Family.OTHER),
    /** Pointer, then the indices into {@link Instruction#sourceType()}. */
    GETELEMENTPTR("getelementptr", Family.OTHER),
    /** Pointer. */
    LOAD("load", Family.MEMORY),
    /** Value, pointer. */
    STORE("store", Family.MEMORY),
    /** Pointer, value. */
    ATOMICRMW("atomicrmw", Family.MEMORY),
    /** Pointer, expected value, new value. */
    CMPXCHG("cmpxchg", Family.MEMORY),
    FENCE("fence", Family.EFFECT),
    /** The arguments, then the inputs of the operand bundles, then the callee. */
    CALL("call", Family.EFFECT),
    /** Pointer to the argument list. */
    VA_ARG("va_arg", Family.EFFECT);

    private enum Family {
        TERMINATOR,
        INTEGER_BINARY,
        FLOAT_BINARY,
        CAST,
        COMPARE,
        MEMORY,
        /** May read or write memory, but has no single pointer. */
        EFFECT,
        OTHER
    }

    private final String keyword;
    private final Family family;

    Opcode(String keyword, Family family) {
        this.keyword = keyword;
        this.family = family;
    }

    public String keyword() {
        return keyword;
    }

    public boolean isTerminator() {
        return family == Family.TERMINATOR;
    }

    public boolean isBinary() {
        return isIntegerBinary() || isFloatBinary();
    }

    public boolean isIntegerBinary() {
        return family == Family.INTEGER_BINARY;
    }

    public boolean isFloatBinary() {
        return family == Family.FLOAT_BINARY;
    }

    public boolean isCast() {
        return family == Family.CAST;
    }

    public boolean isCompare() {
        return family == Family.COMPARE;
    }

    /** Whether this is a load, store, atomicrmw or cmpxchg: whether it has a {@link Instruction#pointer()}. */
    public boolean isMemoryAccess() {
        return family == Family.MEMORY;
    }

    boolean mayTouchMemory() {
        return family == Family.MEMORY || family == Family.EFFECT;
    }

    public boolean isShift() {
        return this == SHL || this == LSHR || this == ASHR;
    }

    /** Whether this is an integer division or remainder. */
    public boolean isDivision() {
        return this == UDIV || this == SDIV || this == UREM || this == SREM;
    }

    public boolean isCommutative() {
        return this == ADD || this == MUL || this == AND || this == OR || this == XOR || this == FADD || this == FMUL;
    }
}
