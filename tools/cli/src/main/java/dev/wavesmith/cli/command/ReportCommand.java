package dev.wavesmith.cli.command;

import dev.wavesmith.api.CompileOptions;
import dev.wavesmith.api.Report;
import dev.wavesmith.cli.Command;
import dev.wavesmith.cli.CommandException;
import dev.wavesmith.cli.Environment;
import dev.wavesmith.cli.options.CommandArguments;
import dev.wavesmith.cli.options.Option;
import dev.wavesmith.cli.options.Syntax;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;

/** {@code wavesmith report}: explains what each kernel costs. */
public final class ReportCommand implements Command {
    private static final Option FORMAT = Option.value(
                    "format", "FORMAT", "By default, what the output's name ends in, or text")
            .oneOf("text", "json", "html");
    private static final Option OUTPUT = Option.value("o", "FILE", "Where to write (default: standard output)");

    @Override
    public Syntax syntax() {
        return new Syntax(
                "Explain each kernel's registers, occupancy, spills and divergent branches",
                "FILE",
                List.of(TargetFlags.GPU, FORMAT, OUTPUT, TargetFlags.FEATURES, TargetFlags.LEVEL, TargetFlags.LINK),
                List.of(
                        "wavesmith report examples/saxpy.ll --target gfx1100",
                        "wavesmith report examples/saxpy.ll --target gfx900 -o saxpy.html"));
    }

    @Override
    public int run(CommandArguments arguments, Environment environment) {
        CompileOptions options =
                TargetFlags.compileOptions(arguments).withLibraries(TargetFlags.libraries(arguments, environment));
        Report report = Report.of(environment.source(arguments.onlyOperand("an input file")), options);
        TargetFlags.warn("wavesmith report", arguments, environment);
        String output = arguments.get(OUTPUT, Environment.STANDARD_STREAM);
        String text = switch (arguments.get(FORMAT, output.substring(output.lastIndexOf('.') + 1))) {
            case "json" -> report.toJson();
            case "html" -> report.toHtml(file -> readSource(file, environment));
            default -> report.toText();
        };
        environment.write(output, text);
        return 0;
    }

    /** The input chooses the name, so anything but a readable, regular file counts as missing. */
    private static Optional<String> readSource(String file, Environment environment) {
        try {
            boolean isFile = !file.equals(Environment.STANDARD_STREAM) && Files.isRegularFile(environment.path(file));
            return isFile ? Optional.of(environment.readText(file)) : Optional.empty();
        } catch (CommandException e) {
            return Optional.empty();
        }
    }
}
