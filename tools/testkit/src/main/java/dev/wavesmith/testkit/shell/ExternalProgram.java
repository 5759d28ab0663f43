package dev.wavesmith.testkit.shell;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** Runs a program in a process of its own. Interrupting the caller ends the process. */
public final class ExternalProgram {
    private ExternalProgram() {}

    public static ShellOutput run(List<String> command, byte[] input, ShellContext context) {
        Path program = context.findProgram(command.getFirst());
        if (program == null) {
            return ShellOutput.failure(ShellOutput.NOT_FOUND, command.getFirst() + ": command not found");
        }
        List<String> words = new ArrayList<>(command);
        words.set(0, program.toString());
        ProcessBuilder builder =
                new ProcessBuilder(words).directory(context.folder().toFile());
        builder.redirectErrorStream(context.joinsStreams());
        builder.environment().clear();
        builder.environment().putAll(context.variables());
        try {
            return communicate(builder.start(), input);
        } catch (IOException | ExecutionException e) {
            return ShellOutput.failure(ShellOutput.NOT_FOUND, command.getFirst() + ": " + e.getMessage());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return ShellOutput.failure(ShellOutput.INTERNAL_ERROR, command.getFirst() + ": interrupted");
        }
    }

    private static ShellOutput communicate(Process process, byte[] input)
            throws InterruptedException, ExecutionException {
        try {
            // A program may exit without reading all its input, so a failure to feed it is of no interest.
            var _ = inBackground(() -> feed(process, input));
            FutureTask<byte[]> out = inBackground(process.getInputStream()::readAllBytes);
            FutureTask<byte[]> err = inBackground(process.getErrorStream()::readAllBytes);
            return new ShellOutput(process.waitFor(), out.get(), err.get());
        } finally {
            process.destroyForcibly();
        }
    }

    private static byte[] feed(Process process, byte[] input) throws IOException {
        try (OutputStream stream = process.getOutputStream()) {
            stream.write(input);
        }
        return input;
    }

    private static FutureTask<byte[]> inBackground(Callable<byte[]> work) {
        FutureTask<byte[]> task = new FutureTask<>(work);
        Thread.ofPlatform().daemon().start(task);
        return task;
    }
}
