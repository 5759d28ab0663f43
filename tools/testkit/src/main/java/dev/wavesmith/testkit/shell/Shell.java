package dev.wavesmith.testkit.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.testkit.shell.ShellPipeline.Redirection;
import dev.wavesmith.testkit.shell.ShellPipeline.Stage;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Runs the command lines of one test. The stages of a pipeline run one after the other, each on the whole output of
 * the one before, and the pipeline fails if any of them does.
 */
public final class Shell {
    private final Map<String, Tool> tools;
    private ShellContext context;

    public Shell(Map<String, Tool> tools, ShellContext context) {
        this.tools = tools;
        this.context = context;
    }

    /**
     * Runs a line, and returns the status of its last pipeline with all that was not redirected.
     *
     * @throws ShellException if the line cannot be read
     */
    public ShellOutput run(String line) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = 0;
        for (ShellPipeline pipeline : ShellParser.parse(line)) {
            if (pipeline.condition().holds(status)) {
                status = run(pipeline, out, err);
            }
        }
        return new ShellOutput(status, out.toByteArray(), err.toByteArray());
    }

    private int run(ShellPipeline pipeline, ByteArrayOutputStream out, ByteArrayOutputStream err) {
        int status = 0;
        byte[] piped = {};
        for (Stage stage : pipeline.stages()) {
            ByteArrayOutputStream pipe = new ByteArrayOutputStream();
            int stageStatus;
            try (Streams streams = new Streams(piped, pipe, err)) {
                stageStatus = streams.run(stage);
            } catch (IOException e) {
                err.writeBytes(("cannot redirect: " + e.getMessage() + "\n").getBytes(UTF_8));
                stageStatus = 1;
            }
            status = status != 0 ? status : stageStatus;
            piped = pipe.toByteArray();
        }
        out.writeBytes(piped);
        return status;
    }

    private ShellOutput run(List<String> words, byte[] input, ShellContext local) {
        if (words.isEmpty()) {
            return ShellOutput.failure(ShellOutput.NOT_FOUND, "expected a command");
        }
        List<String> arguments = words.subList(1, words.size());
        Tool tool = tools.get(words.getFirst());
        if (tool != null) {
            return tool.run(arguments, input, local);
        }
        return switch (words.getFirst()) {
            case ":", "true" -> ShellOutput.success("");
            case "false" -> ShellOutput.success("").withStatus(1);
            case "not" -> not(arguments, input, local);
            case "env" -> env(arguments, input, local);
            case "export" -> export(arguments);
            case "cd" -> changeFolder(arguments);
            case "count" -> count(arguments, input);
            default -> ExternalProgram.run(words, input, local);
        };
    }

    /** As LLVM's: a crash or a missing program is no expected error, and {@code --crash} expects a crash. */
    private ShellOutput not(List<String> arguments, byte[] input, ShellContext local) {
        boolean expectsCrash = !arguments.isEmpty() && arguments.getFirst().equals("--crash");
        ShellOutput output = run(arguments.subList(expectsCrash ? 1 : 0, arguments.size()), input, local);
        boolean failed = output.status() != 0 && output.status() != ShellOutput.NOT_FOUND;
        return output.withStatus(failed && output.crashed() == expectsCrash ? 0 : 1);
    }

    private ShellOutput env(List<String> arguments, byte[] input, ShellContext local) {
        ShellContext extended = local;
        int first = 0;
        while (first < arguments.size() && arguments.get(first).contains("=")) {
            extended = extended.with(arguments.get(first++));
        }
        return run(arguments.subList(first, arguments.size()), input, extended);
    }

    private ShellOutput export(List<String> assignments) {
        for (String assignment : assignments) {
            if (!assignment.contains("=")) {
                return ShellOutput.failure(1, "export: expected NAME=VALUE, not '" + assignment + "'");
            }
            context = context.with(assignment);
        }
        return ShellOutput.success("");
    }

    private ShellOutput changeFolder(List<String> arguments) {
        if (arguments.size() != 1 || !Files.isDirectory(context.folder().resolve(arguments.getFirst()))) {
            return ShellOutput.failure(1, "cd: '" + String.join(" ", arguments) + "' is not a folder");
        }
        context = context.in(Path.of(arguments.getFirst()));
        return ShellOutput.success("");
    }

    private static ShellOutput count(List<String> arguments, byte[] input) {
        long lines = new String(input, UTF_8).chars().filter(c -> c == '\n').count();
        return arguments.equals(List.of(Long.toString(lines)))
                ? ShellOutput.success("")
                : ShellOutput.failure(1, "count: expected " + String.join(" ", arguments) + " lines, got " + lines);
    }

    /** The three standard streams of one stage. */
    private final class Streams implements Closeable {
        private final List<OutputStream> files = new ArrayList<>();
        private byte[] input;
        private OutputStream out;
        private OutputStream err;

        Streams(byte[] input, OutputStream out, OutputStream err) {
            this.input = input;
            this.out = out;
            this.err = err;
        }

        int run(Stage stage) throws IOException {
            for (Redirection redirection : stage.redirections()) {
                apply(redirection);
            }
            ShellContext local = new ShellContext(context.folder(), context.variables(), out == err);
            ShellOutput output = Shell.this.run(stage.words(), input, local);
            err.write(output.err());
            out.write(output.out());
            return output.status();
        }

        private void apply(Redirection redirection) throws IOException {
            Path file = context.folder().resolve(redirection.file());
            switch (redirection.operator()) {
                case READ -> input = read(file);
                case WRITE -> out = open(file, false);
                case APPEND -> out = open(file, true);
                case WRITE_ERROR -> err = open(file, false);
                case APPEND_ERROR -> err = open(file, true);
                case ERROR_TO_OUTPUT -> err = out;
                case OUTPUT_TO_ERROR -> out = err;
                case WRITE_BOTH -> {
                    out = open(file, false);
                    err = out;
                }
            }
        }

        private static byte[] read(Path file) throws IOException {
            try (InputStream stream = new FileInputStream(file.toFile())) {
                return stream.readAllBytes();
            }
        }

        private OutputStream open(Path file, boolean append) throws IOException {
            files.add(new FileOutputStream(file.toFile(), append));
            return files.getLast();
        }

        @Override
        public void close() throws IOException {
            for (OutputStream file : files) {
                file.close();
            }
        }
    }
}
