package dev.wavesmith.cli.fuzz;

/** The two methods that Jazzer calls; {@code scripts/fuzz} starts it. */
public final class Fuzzer {
    private static FuzzTarget target;

    private Fuzzer() {}

    public static void fuzzerInitialize(String[] arguments) {
        target = FuzzTarget.named(arguments[0]);
    }

    public static void fuzzerTestOneInput(byte[] input) {
        target.read(input);
    }
}
