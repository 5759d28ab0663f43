package dev.wavesmith.intel.isa;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The instruction table. */
public enum XeOpcode {
    ILLEGAL(0, Form.BARE, 0),
    SYNC(1, Form.SYNC, 1),
    JMPI(32, Form.JUMP, 0),
    BRD(33, Form.JUMP, 0),
    IF(34, Form.FORK, 0),
    BRC(35, Form.FORK, 0),
    ELSE(36, Form.FORK, 0),
    ENDIF(37, Form.JUMP, 0),
    WHILE(39, Form.JUMP, 0),
    BREAK(40, Form.FORK, 0),
    CONT(41, Form.FORK, 0),
    HALT(42, Form.FORK, 0),
    CALLA(43, Form.CALL, 0),
    CALL(44, Form.CALL, 0),
    RET(45, Form.JUMP, 0),
    GOTO(46, Form.FORK, 0),
    JOIN(47, Form.JUMP, 0),
    SEND(49, Form.SEND, 2),
    SENDC(50, Form.SEND, 2),
    MATH(56, Form.BASIC, 2),
    ADD(64, Form.BASIC, 2, Trait.COMMUTATIVE),
    MUL(65, Form.BASIC, 2),
    AVG(66, Form.BASIC, 2, Trait.COMMUTATIVE),
    FRC(67, Form.BASIC, 1),
    RNDU(68, Form.BASIC, 1),
    RNDD(69, Form.BASIC, 1),
    RNDE(70, Form.BASIC, 1),
    RNDZ(71, Form.BASIC, 1),
    MAC(72, Form.BASIC, 2, Trait.ACCUMULATES),
    MACH(73, Form.BASIC, 2, Trait.ACCUMULATES),
    LZD(74, Form.BASIC, 1),
    FBH(75, Form.BASIC, 1),
    FBL(76, Form.BASIC, 1),
    CBIT(77, Form.BASIC, 1),
    ADDC(78, Form.BASIC, 2, Trait.CARRIES),
    SUBB(79, Form.BASIC, 2, Trait.CARRIES),
    ADD3(82, Form.TERNARY, 3),
    MACL(83, Form.BASIC, 2, Trait.ACCUMULATES),
    SRND(84, Form.BASIC, 2),
    DP4A(88, Form.TERNARY, 3),
    DPAS(89, Form.SYSTOLIC, 3),
    MAD(91, Form.TERNARY, 3),
    MADM(93, Form.TERNARY, 3),
    NOP(96, Form.BARE, 0),
    MOV(97, Form.BASIC, 1),
    SEL(98, Form.BASIC, 2),
    NOT(100, Form.BASIC, 1, Trait.LOGIC),
    AND(101, Form.BASIC, 2, Trait.LOGIC, Trait.COMMUTATIVE),
    OR(102, Form.BASIC, 2, Trait.LOGIC, Trait.COMMUTATIVE),
    XOR(103, Form.BASIC, 2, Trait.LOGIC, Trait.COMMUTATIVE),
    SHR(104, Form.BASIC, 2),
    SHL(105, Form.BASIC, 2),
    BFN(107, Form.TERNARY, 3, Trait.LOGIC),
    ASR(108, Form.BASIC, 2),
    ROR(110, Form.BASIC, 2),
    ROL(111, Form.BASIC, 2),
    CMP(112, Form.BASIC, 2),
    CMPN(113, Form.BASIC, 2),
    CSEL(114, Form.TERNARY, 3),
    BFREV(119, Form.BASIC, 1),
    BFE(120, Form.TERNARY, 3),
    BFI1(121, Form.BASIC, 2),
    BFI2(122, Form.TERNARY, 3);

    /** Which fields an instruction has. */
    public enum Form {
        BARE,
        SYNC,
        /** A branch with one target, or with a register that holds it. */
        JUMP,
        /** A branch with two targets: where the thread goes if no channel is left, and where channels go. */
        FORK,
        CALL,
        SEND,
        /** One or two sources with full regions. */
        BASIC,
        TERNARY,
        /** A product of matrices, whose operands are runs of registers: the addend, the right factor and the left. */
        SYSTOLIC
    }

    public enum Trait {
        COMMUTATIVE,
        /** A negated source is complemented. */
        LOGIC,
        /** Reads and writes the accumulator without naming it. */
        ACCUMULATES,
        /** Writes the accumulator without naming it. */
        CARRIES
    }

    private static final @Nullable XeOpcode[] BY_NUMBER = new XeOpcode[128];

    static {
        for (XeOpcode opcode : values()) {
            BY_NUMBER[opcode.number] = opcode;
        }
    }

    private final int number;
    private final Form form;
    private final int sources;
    private final int traits;

    XeOpcode(int number, Form form, int sources, Trait... traits) {
        this.number = number;
        this.form = form;
        this.sources = sources;
        this.traits = Arrays.stream(traits).mapToInt(XeOpcode::bit).sum();
    }

    private static int bit(Trait trait) {
        return 1 << trait.ordinal();
    }

    public static @Nullable XeOpcode of(int number) {
        return BY_NUMBER[number];
    }

    public int number() {
        return number;
    }

    public Form form() {
        return form;
    }

    /** The most sources that it takes, without the register that a branch may have. */
    public int sources() {
        return sources;
    }

    public boolean has(Trait trait) {
        return (traits & bit(trait)) != 0;
    }

    public boolean isBranch() {
        return form == Form.JUMP || form == Form.FORK || form == Form.CALL;
    }

    /** Whether it ends in its own time, so that a token of the scoreboard stands for it. */
    public boolean takesToken() {
        return form == Form.SEND || form == Form.SYSTOLIC;
    }

    /** Whether it computes in one of the pipes that work in order. */
    public boolean isArithmetic() {
        return form == Form.BASIC || form == Form.TERNARY;
    }
}
