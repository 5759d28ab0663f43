package dev.wavesmith.cli.command;

import dev.wavesmith.api.CompileOptions;
import dev.wavesmith.api.driver.Backends;
import dev.wavesmith.api.driver.Compiler;
import dev.wavesmith.base.Diagnostic;
import dev.wavesmith.base.SourceFile;
import dev.wavesmith.cli.Environment;
import dev.wavesmith.cli.options.CommandArguments;
import dev.wavesmith.cli.options.Option;
import dev.wavesmith.codegen.Request;
import java.util.List;

/** The flags that say what to compile for, and how hard to try. */
final class TargetFlags {
    static final Option GPU = Option.value("target", "GPU", "The GPU to compile for, such as gfx1100 or bmg");
    static final Option FEATURES = Option.list("features", "FEATURE", "Modes, such as +wavefrontsize64");
    static final Option LEVEL =
            Option.joined("O", "LEVEL", "Optimization level, 2 by default").oneOf("0", "1", "2", "3");

    static final Option LINK = Option.list("link", "LIBRARY", "Take what the program uses from these libraries of IR");

    private TargetFlags() {}

    static List<SourceFile> libraries(CommandArguments arguments, Environment environment) {
        return arguments.all(LINK).stream().map(environment::source).toList();
    }

    static int level(CommandArguments arguments) {
        return arguments.integer(LEVEL, Request.DEFAULT_LEVEL, 0);
    }

    static String features(CommandArguments arguments) {
        return String.join(",", arguments.all(FEATURES));
    }

    /** For the commands that show no other warnings of the compiler. */
    static void warn(String command, CommandArguments arguments, Environment environment) {
        Request request =
                Backends.request(arguments.require(GPU), features(arguments), level(arguments), Request.Output.OBJECT);
        for (Diagnostic warning : Compiler.check(request)) {
            environment.report(command + ": " + warning.render());
        }
    }

    static CompileOptions compileOptions(CommandArguments arguments) {
        return CompileOptions.forTarget(arguments.require(GPU))
                .withFeatures(features(arguments))
                .withOptimizationLevel(level(arguments));
    }
}
