package dev.wavesmith.intel.isa;

import org.jspecify.annotations.Nullable;

/** The registers other than the general ones. The low four bits of an operand's number choose among several. */
public enum ArchitectureRegister {
    NULL(0x00, "null"),
    ADDRESS(0x10, "a"),
    ACCUMULATOR(0x20, "acc"),
    FLAG(0x30, "f"),
    CHANNEL_ENABLE(0x40, "ce"),
    MESSAGE(0x50, "msg"),
    STATE(0x70, "sr"),
    CONTROL(0x80, "cr"),
    NOTIFICATION(0x90, "n"),
    INSTRUCTION_POINTER(0xa0, "ip"),
    THREAD_DEPENDENCY(0xb0, "tdr"),
    TIMESTAMP(0xc0, "tm"),
    FLOW_CONTROL(0xd0, "fc"),
    DEBUG(0xf0, "dbg");

    private static final @Nullable ArchitectureRegister[] BY_NUMBER = new ArchitectureRegister[16];

    static {
        for (ArchitectureRegister register : values()) {
            BY_NUMBER[register.number >> 4] = register;
        }
    }

    private final int number;
    private final String prefix;

    ArchitectureRegister(int number, String prefix) {
        this.number = number;
        this.prefix = prefix;
    }

    public static @Nullable ArchitectureRegister of(int number) {
        return BY_NUMBER[number >> 4];
    }

    public int number() {
        return number;
    }

    public String prefix() {
        return prefix;
    }
}
