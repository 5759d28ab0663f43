package dev.wavesmith.testkit.lit;

import dev.wavesmith.testkit.lit.Script.Keyword;
import dev.wavesmith.testkit.lit.Script.Line;
import dev.wavesmith.testkit.lit.TestResult.Status;
import dev.wavesmith.testkit.shell.Shell;
import dev.wavesmith.testkit.shell.ShellException;
import dev.wavesmith.testkit.shell.ShellOutput;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One run of one test: checks its conditions, then runs its RUN lines until one fails. */
final class TestFile {
    private static final int SHOWN_LINES = 60;

    private final Path file;
    private final Script script;
    private final LitFeatures features;
    private final Substitutions substitutions;
    private final Shell shell;
    private int lineNumber = 1;

    TestFile(Path file, Script script, LitFeatures features, Substitutions substitutions, Shell shell) {
        this.file = file;
        this.script = script;
        this.features = features;
        this.substitutions = substitutions;
        this.shell = shell;
    }

    TestResult run() {
        try {
            return decide();
        } catch (ScriptException | ShellException e) {
            return new TestResult(file, Status.UNRESOLVED, error(String.valueOf(e.getMessage())));
        }
    }

    private TestResult decide() {
        if (script.lines(Keyword.RUN).isEmpty()) {
            throw new ScriptException("the test has no RUN line");
        }
        String missing = firstCondition(Keyword.REQUIRES, false);
        if (missing != null) {
            return new TestResult(file, Status.UNSUPPORTED, "requires " + missing);
        }
        String excluding = firstCondition(Keyword.UNSUPPORTED, true);
        if (excluding != null) {
            return new TestResult(file, Status.UNSUPPORTED, "is unsupported with " + excluding);
        }
        boolean expectsFailure = firstCondition(Keyword.XFAIL, true) != null;
        String failure = firstFailure();
        if (failure == null) {
            return new TestResult(file, expectsFailure ? Status.XPASS : Status.PASS, "");
        }
        return new TestResult(file, expectsFailure ? Status.XFAIL : Status.FAIL, failure);
    }

    /** Returns the first of the keyword's conditions that has the given value. */
    private @Nullable String firstCondition(Keyword keyword, boolean value) {
        for (Line line : script.lines(keyword)) {
            lineNumber = line.number();
            for (String part : line.text().split(",")) {
                String condition = part.strip();
                if (!condition.isEmpty()
                        && value == (condition.equals("*") || FeatureExpression.evaluate(condition, features))) {
                    return condition;
                }
            }
        }
        return null;
    }

    private @Nullable String firstFailure() {
        for (Line line : script.lines()) {
            lineNumber = line.number();
            if (line.continues()) {
                throw new ScriptException("the line ends in a backslash, but nothing continues it");
            }
            if (line.keyword() == Keyword.RUN) {
                String command = substitutions.expand(line.text()).strip();
                ShellOutput output = shell.run(command);
                if (output.status() != 0) {
                    return error("RUN line exits with " + output.status()) + "$ " + command + "\n"
                            + excerpt(output.outText()) + excerpt(output.errText());
                }
            } else if (line.keyword() == Keyword.DEFINE || line.keyword() == Keyword.REDEFINE) {
                substitutions.define(line.text(), line.keyword() == Keyword.REDEFINE);
            }
        }
        return null;
    }

    private String error(String message) {
        return file + ":" + lineNumber + ": error: " + message + "\n";
    }

    private static String excerpt(String text) {
        List<String> lines = text.lines().toList();
        String shown =
                lines.stream().limit(SHOWN_LINES).map(line -> line + "\n").collect(Collectors.joining());
        return lines.size() > SHOWN_LINES ? shown + "(" + (lines.size() - SHOWN_LINES) + " more lines)\n" : shown;
    }
}
