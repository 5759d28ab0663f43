package dev.wavesmith.testkit.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

/** How a command ended, and what it wrote to standard output and standard error. */
public record ShellOutput(int status, byte[] out, byte[] err) {
    /** The status of a tool that met a fault of its own ({@code EX_SOFTWARE}), rather than one in its input. */
    public static final int INTERNAL_ERROR = 70;

    static final int NOT_FOUND = 127;

    static ShellOutput success(String text) {
        return new ShellOutput(0, text.getBytes(UTF_8), new byte[0]);
    }

    static ShellOutput failure(int status, String message) {
        return new ShellOutput(status, new byte[0], (message + "\n").getBytes(UTF_8));
    }

    ShellOutput withStatus(int other) {
        return new ShellOutput(other, out, err);
    }

    /** Tells whether the command died, as opposed to reporting an error. Statuses past 128 stand for signals. */
    boolean crashed() {
        return status == INTERNAL_ERROR || status > 128;
    }

    public String outText() {
        return new String(out, UTF_8);
    }

    public String errText() {
        return new String(err, UTF_8);
    }
}
