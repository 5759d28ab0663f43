package dev.wavesmith.testkit.shell;

import java.util.List;

/** A program that runs in this process. It may be called from many threads at once. */
@FunctionalInterface
public interface Tool {
    Output run(List<String> arguments, byte[] input, Context context);
}
