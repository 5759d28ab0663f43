package dev.wavesmith.cli.command;

import dev.wavesmith.cli.Command;
import dev.wavesmith.cli.Environment;
import dev.wavesmith.cli.options.CommandArguments;
import dev.wavesmith.cli.options.Option;
import dev.wavesmith.cli.options.Syntax;
import dev.wavesmith.testkit.filecheck.FileCheck;
import dev.wavesmith.testkit.filecheck.FileCheck.Verdict;
import dev.wavesmith.testkit.filecheck.Settings;
import dev.wavesmith.testkit.filecheck.Settings.Switch;
import dev.wavesmith.testkit.filecheck.Text;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** {@code FileCheck}: exits with 0 if the input matches, 1 if it does not, and 2 if the checks cannot be run. */
public final class FileCheckCommand implements Command {
    private static final Option INPUT = Option.value("input-file", "FILE", "What to check (default: standard input)");
    private static final Option PREFIXES = Option.list("check-prefixes", "PREFIX", "Use these instead of CHECK")
            .alias("check-prefix");
    private static final Option COMMENTS = Option.list("comment-prefixes", "PREFIX", "Use these instead of COM, RUN");
    private static final Option IMPLICIT_NOT =
            Option.value("implicit-check-not", "PATTERN", "Forbid a pattern between all positive checks");
    private static final Option DEFINE = Option.joined("D", "NAME=VALUE", "Define a variable; #NAME is a numeric one");
    private static final Option DUMP =
            Option.value("dump-input", "WHEN", "Show the numbered input").oneOf("always", "fail", "never");
    private static final Option VERBOSE =
            Option.flag("v", "Accepted, with no effect").alias("vv");
    private static final Map<Switch, Option> SWITCHES = new EnumMap<>(Map.of(
            Switch.STRICT_WHITESPACE, Option.flag("strict-whitespace", "Tell spaces from tabs, and count them"),
            Switch.MATCH_FULL_LINES, Option.flag("match-full-lines", "Positive checks must match whole lines"),
            Switch.IGNORE_CASE, Option.flag("ignore-case", "Match without regard to case"),
            Switch.ENABLE_VAR_SCOPE, Option.flag("enable-var-scope", "Forget variables at labels, but for $NAME"),
            Switch.ALLOW_EMPTY, Option.flag("allow-empty", "Accept an empty input"),
            Switch.ALLOW_UNUSED_PREFIXES, Option.flag("allow-unused-prefixes", "Accept prefixes with no checks"),
            Switch.ALLOW_DAG_OVERLAP, Option.flag("allow-deprecated-dag-overlap", "Let DAG matches overlap")));

    @Override
    public Syntax syntax() {
        List<Option> options = new ArrayList<>(List.of(INPUT, PREFIXES, COMMENTS, IMPLICIT_NOT, DEFINE));
        options.addAll(SWITCHES.values());
        options.addAll(List.of(DUMP, VERBOSE));
        return new Syntax(
                "Hold a text against the CHECK lines of a file",
                "CHECK-FILE",
                options,
                List.of("llc -mcpu=gfx1100 < test.ll | FileCheck test.ll --check-prefix=GFX11"));
    }

    @Override
    public int run(CommandArguments arguments, Environment environment) {
        Text checks = read(arguments.onlyOperand("the check file"), environment);
        Text input = read(arguments.get(INPUT, Environment.STANDARD_STREAM), environment);
        FileCheck.Result result = FileCheck.check(checks, input, settings(arguments));
        environment.err().print(result.messages());
        List<String> dump = arguments.all(DUMP);
        if (dump.contains("always") || (dump.contains("fail") && result.verdict() == Verdict.FAILED)) {
            environment.err().print(input.numbered());
        }
        return result.verdict().status();
    }

    @Override
    public int failureStatus() {
        return Verdict.INVALID.status();
    }

    private static Text read(String name, Environment environment) {
        return new Text(Environment.displayName(name), environment.readText(name));
    }

    private static Settings settings(CommandArguments arguments) {
        Set<Switch> switches = EnumSet.noneOf(Switch.class);
        SWITCHES.forEach((candidate, flag) -> {
            if (arguments.has(flag)) {
                switches.add(candidate);
            }
        });
        return new Settings(
                arguments.all(PREFIXES),
                arguments.all(COMMENTS),
                arguments.all(IMPLICIT_NOT),
                arguments.all(DEFINE),
                switches);
    }
}
