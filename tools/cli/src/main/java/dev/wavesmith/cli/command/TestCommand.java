package dev.wavesmith.cli.command;

import dev.wavesmith.cli.Command;
import dev.wavesmith.cli.CommandException;
import dev.wavesmith.cli.Environment;
import dev.wavesmith.cli.InProcessTools;
import dev.wavesmith.cli.options.CommandArguments;
import dev.wavesmith.cli.options.Option;
import dev.wavesmith.cli.options.Syntax;
import dev.wavesmith.cli.options.UsageException;
import dev.wavesmith.testkit.lit.Progress;
import dev.wavesmith.testkit.lit.TestRunner;
import dev.wavesmith.testkit.shell.ShellContext;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** {@code wavesmith test}: runs lit tests with Wavesmith's tools in this process. */
public final class TestCommand implements Command {
    private static final int DEFAULT_TIMEOUT_SECONDS = 120;

    private static final Option THREADS = Option.joined("j", "N", "Run N tests at once (default: one a core)");
    private static final Option QUIET =
            Option.flag("q", "Show only failures and the summary").alias("quiet");
    private static final Option REQUIRE_ALL = Option.flag("require-all", "Fail if a test is unsupported here");
    private static final Option FEATURES = Option.list("feature", "NAME", "Add features for REQUIRES, XFAIL and %if");
    private static final Option SUBSTITUTE = Option.value("substitute", "%NAME=TEXT", "Expand a word in RUN lines");
    private static final Option TIMEOUT =
            Option.value("timeout", "SECONDS", "The limit for one test (default: " + DEFAULT_TIMEOUT_SECONDS + ")");

    @Override
    public Syntax syntax() {
        return new Syntax(
                "Run the RUN lines of test files, as LLVM's lit does",
                "FILE-OR-FOLDER...",
                List.of(THREADS, QUIET, REQUIRE_ALL, FEATURES, SUBSTITUTE, TIMEOUT),
                List.of(
                        "wavesmith test targets/amdgpu/compiler/src/test/lit",
                        "wavesmith test -q --feature=asserts loops.ll"));
    }

    @Override
    public int run(CommandArguments arguments, Environment environment) {
        List<Path> files = discover(arguments.operands(), environment);
        TestRunner runner = new TestRunner(
                InProcessTools.all(),
                new ShellContext(environment.folder(), environment.variables()),
                Set.copyOf(arguments.all(FEATURES)),
                substitutions(arguments),
                Duration.ofSeconds(arguments.integer(TIMEOUT, DEFAULT_TIMEOUT_SECONDS, 1)));
        Progress progress = new Progress(environment.out(), files.size(), arguments.has(QUIET));
        runner.runAll(files, arguments.integer(THREADS, Runtime.getRuntime().availableProcessors(), 1), progress::add);
        progress.summarize();
        return progress.hasFailures() || (arguments.has(REQUIRE_ALL) && progress.hasUnsupported()) ? 1 : 0;
    }

    /** Returns the tests, named as the user named their folders. */
    private static List<Path> discover(List<String> names, Environment environment) {
        if (names.isEmpty()) {
            throw new UsageException("missing a test file or a folder of tests");
        }
        List<Path> files = new ArrayList<>();
        for (String name : names) {
            Path root = environment.path(name);
            try {
                TestRunner.discover(root)
                        .forEach(file -> files.add(Path.of(name).resolve(root.relativize(file))));
            } catch (IOException e) {
                throw Environment.failure("read", name, e);
            } catch (UncheckedIOException e) {
                throw new CommandException("cannot read all of '" + name + "': " + e.getMessage(), e);
            }
        }
        if (files.isEmpty()) {
            throw new CommandException("no tests in " + String.join(", ", names));
        }
        return files;
    }

    private static Map<String, String> substitutions(CommandArguments arguments) {
        Map<String, String> substitutions = new HashMap<>();
        for (String text : arguments.all(SUBSTITUTE)) {
            int equals = text.indexOf('=');
            if (!text.startsWith("%") || equals < 2) {
                throw new UsageException(SUBSTITUTE + " takes %NAME=TEXT, not '" + text + "'");
            }
            substitutions.put(text.substring(0, equals), text.substring(equals + 1));
        }
        return substitutions;
    }
}
