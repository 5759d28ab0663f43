package dev.wavesmith.intel.isa;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What follows the dot of {@code math}, {@code sync} or {@code send}. */
public enum Subfunction {
    INV(XeOpcode.MATH, 1),
    LOG(XeOpcode.MATH, 2),
    EXP(XeOpcode.MATH, 3),
    SQT(XeOpcode.MATH, 4),
    RSQT(XeOpcode.MATH, 5),
    SIN(XeOpcode.MATH, 6),
    COS(XeOpcode.MATH, 7),
    /** The first step of an exact division. */
    INVM(XeOpcode.MATH, 14),
    /** The first step of an exact square root. */
    RSQTM(XeOpcode.MATH, 15),

    NOP(XeOpcode.SYNC, 0),
    /** Waits until messages have read their operands. */
    ALLRD(XeOpcode.SYNC, 2),
    /** Waits until messages are complete. */
    ALLWR(XeOpcode.SYNC, 3),
    FLUSH(XeOpcode.SYNC, 12),
    FENCE(XeOpcode.SYNC, 13),
    BAR(XeOpcode.SYNC, 14),
    HOST(XeOpcode.SYNC, 15),

    NULL(XeOpcode.SEND, 0),
    /** The sampler. */
    SMPL(XeOpcode.SEND, 2),
    /** The gateway: barriers, and the end of a thread. */
    GTWY(XeOpcode.SEND, 3),
    RC(XeOpcode.SEND, 5),
    URB(XeOpcode.SEND, 6),
    BTD(XeOpcode.SEND, 7),
    RTA(XeOpcode.SEND, 8),
    PIXI(XeOpcode.SEND, 11),
    /** Typed global memory: images. */
    TGM(XeOpcode.SEND, 13),
    /** Shared local memory. */
    SLM(XeOpcode.SEND, 14),
    /** Untyped global memory, scratch included. */
    UGM(XeOpcode.SEND, 15);

    private static final List<Subfunction> ALL = List.of(values());

    private final XeOpcode opcode;
    private final int number;

    Subfunction(XeOpcode opcode, int number) {
        this.opcode = opcode;
        this.number = number;
    }

    public static @Nullable Subfunction of(XeOpcode opcode, int number) {
        for (Subfunction function : ALL) {
            if (function.opcode.form() == opcode.form() && function.number == number) {
                return function;
            }
        }
        return null;
    }

    public XeOpcode opcode() {
        return opcode;
    }

    public int number() {
        return number;
    }
}
