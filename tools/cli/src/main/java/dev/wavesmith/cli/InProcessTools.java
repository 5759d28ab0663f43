package dev.wavesmith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.testkit.shell.ExternalProgram;
import dev.wavesmith.testkit.shell.ShellContext;
import dev.wavesmith.testkit.shell.ShellOutput;
import dev.wavesmith.testkit.shell.Tool;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Offers {@code wavesmith} and the tools to RUN lines, without starting a process. */
public final class InProcessTools {
    private InProcessTools() {}

    public static Map<String, Tool> all() {
        Map<String, Tool> tools = new HashMap<>();
        tools.put(Main.PRODUCT, named(Main.PRODUCT));
        tools.put(Main.PRODUCT + "-process", InProcessTools::inOwnProcess);
        for (Commands.Row row : Commands.all()) {
            if (row.kind() == Commands.Kind.TOOL) {
                tools.put(row.name(), named(row.name()));
            }
        }
        return Map.copyOf(tools);
    }

    /** The exception, for native drivers that cannot share a process: two that bring different versions of LLVM. */
    private static ShellOutput inOwnProcess(List<String> arguments, byte[] input, ShellContext context) {
        List<String> command = new ArrayList<>(ownCommand());
        command.addAll(arguments);
        return ExternalProgram.run(command, input, context);
    }

    private static List<String> ownCommand() {
        if (System.getProperty("org.graalvm.nativeimage.imagecode") != null) {
            return List.of("/proc/" + ProcessHandle.current().pid() + "/exe");
        }
        return List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "--enable-native-access=ALL-UNNAMED",
                "--sun-misc-unsafe-memory-access=allow",
                "-Dorg.lwjgl.librarypath=" + System.getProperty("org.lwjgl.librarypath", ""),
                "--class-path",
                System.getProperty("java.class.path"),
                Main.class.getName());
    }

    static Tool named(String name) {
        return (arguments, input, context) -> {
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            ByteArrayOutputStream err = new ByteArrayOutputStream();
            Environment environment = new Environment(
                    context.folder(),
                    context.variables(),
                    new ByteArrayInputStream(input),
                    new PrintStream(out, false, UTF_8),
                    new PrintStream(context.joinsStreams() ? out : err, false, UTF_8));
            int status = Main.run(name, arguments, environment);
            return new ShellOutput(status, out.toByteArray(), err.toByteArray());
        };
    }
}
