package dev.wavesmith.testkit.shell;

import java.util.List;

/** A program that runs in this process. It may be called from many threads at once. */
@FunctionalInterface
public interface Tool {
    ShellOutput run(List<String> arguments, byte[] input, ShellContext context);
}
