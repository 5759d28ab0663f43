package dev.wavesmith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.testkit.shell.Output;
import dev.wavesmith.testkit.shell.Tool;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.HashMap;
import java.util.Map;

/** Offers {@code wavesmith} and the tools to RUN lines, without starting a process. */
public final class InProcessTools {
    private InProcessTools() {}

    public static Map<String, Tool> all() {
        Map<String, Tool> tools = new HashMap<>();
        tools.put(Main.PRODUCT, named(Main.PRODUCT));
        for (Commands.Row row : Commands.all()) {
            if (row.kind() == Commands.Kind.TOOL) {
                tools.put(row.name(), named(row.name()));
            }
        }
        return Map.copyOf(tools);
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
            return new Output(status, out.toByteArray(), err.toByteArray());
        };
    }
}
