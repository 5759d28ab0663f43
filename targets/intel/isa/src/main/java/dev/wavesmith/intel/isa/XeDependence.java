package dev.wavesmith.intel.isa;

/**
 * What an instruction tells the software scoreboard. The hardware tracks no dependence between general registers.
 *
 * @param distance if not 0, the instruction waits for the one that went so many places before it down the pipe
 */
public record XeDependence(ExecutionPipe pipe, int distance, TokenUse use, int token) {
    public static final int LONGEST_DISTANCE = 7;
    public static final XeDependence NONE = onPipe(ExecutionPipe.INFERRED, 0);

    public enum TokenUse {
        NONE,
        /** Waits until the message with this token is complete. */
        RESULT,
        /** Waits until it has read its operands. */
        SOURCES,
        /** Gives the token to this message, once the last that had it is complete. */
        SET
    }

    public static XeDependence onPipe(ExecutionPipe pipe, int distance) {
        return new XeDependence(pipe, distance, TokenUse.NONE, 0);
    }

    public static XeDependence onToken(TokenUse use, int token) {
        return new XeDependence(ExecutionPipe.INFERRED, 0, use, token);
    }
}
