package dev.wavesmith.testkit.shell;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The working folder and the environment variables that a command runs with.
 *
 * @param joinsStreams whether standard error is to be written into standard output, so that their order is kept
 */
public record ShellContext(Path folder, Map<String, String> variables, boolean joinsStreams) {
    public ShellContext(Path folder, Map<String, String> variables) {
        this(folder, variables, false);
    }

    public ShellContext in(Path other) {
        return new ShellContext(folder.resolve(other).normalize(), variables);
    }

    /** Adds a variable written as {@code NAME=VALUE}. */
    ShellContext with(String assignment) {
        int equals = assignment.indexOf('=');
        Map<String, String> more = new HashMap<>(variables);
        more.put(assignment.substring(0, equals), assignment.substring(equals + 1));
        return new ShellContext(folder, more, joinsStreams);
    }

    /** Finds a program as a shell does: on the PATH, unless its name has a slash. */
    public @Nullable Path findProgram(String name) {
        String searched = name.contains("/") ? "." : variables.getOrDefault("PATH", "");
        for (String entry : searched.split(File.pathSeparator)) {
            Path candidate = folder.resolve(entry).resolve(name);
            if (Files.isRegularFile(candidate) && Files.isExecutable(candidate)) {
                return candidate;
            }
        }
        return null;
    }
}
