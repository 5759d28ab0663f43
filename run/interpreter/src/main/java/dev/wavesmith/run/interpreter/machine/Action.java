package dev.wavesmith.run.interpreter.machine;

/** What an instruction does, and how undefined operands reach its result. */
public record Action(Style style, Body body) {
    /** The effect, on the operands of the work-item that runs it. */
    @FunctionalInterface
    public interface Body {
        void run(Operands x);
    }

    /** How often the body runs, and what is undefined when it starts. */
    public enum Style {
        /** Once for each lane of the result, which is undefined if that lane of any operand is. */
        LANE_WISE,
        /** Once; all of the result is undefined if any part of an operand is. */
        WHOLE,
        /** Once; the body sees to undefined values itself. */
        RAW
    }

    public static final Action NOTHING = raw(_ -> {});

    public static Action laneWise(Body body) {
        return new Action(Style.LANE_WISE, body);
    }

    public static Action whole(Body body) {
        return new Action(Style.WHOLE, body);
    }

    public static Action raw(Body body) {
        return new Action(Style.RAW, body);
    }
}
