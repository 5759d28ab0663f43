package dev.wavesmith.run.fault;

/** Ends a run. The message is for the user, and says where the kernel was once a machine has added that. */
public final class Fault extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Why a run ended. */
    public enum Kind {
        /** The file is not a program that the device can load. */
        BAD_PROGRAM,
        /** The kernel's name, the sizes or the arguments do not fit. */
        BAD_LAUNCH,
        /** The device has no model of an operation. */
        UNSUPPORTED,
        /** The run took more steps or memory than allowed. */
        LIMIT,
        OUT_OF_BOUNDS,
        /** Some of a work-group waits at a barrier that the rest does not reach. */
        BARRIER,
        /** A result was used before the wait for it. */
        MISSING_WAIT,
        HAZARD,
        /** A register lies beyond the count in the kernel descriptor. */
        REGISTER,
        /** The kernel trapped, or did something else that has no defined outcome. */
        TRAP
    }

    private final Kind kind;

    public Fault(Kind kind, String message) {
        super(message, null, false, false);
        this.kind = kind;
    }

    public Kind kind() {
        return kind;
    }

    /** The same fault, with the place where it happened before its message. */
    public Fault at(String place) {
        return new Fault(kind, place + ": " + getMessage());
    }
}
