package dev.wavesmith.testkit.filecheck;

import dev.wavesmith.testkit.filecheck.Settings.Switch;
import java.util.HashSet;
import java.util.List;

/** Holds an input against a check file. */
public final class FileCheck {
    /** The outcome, with LLVM's exit status for it. */
    public enum Verdict {
        PASSED(0),
        FAILED(1),
        /** The check file or the settings are wrong, or there is no input. */
        INVALID(2);

        private final int status;

        Verdict(int status) {
            this.status = status;
        }

        public int status() {
            return status;
        }
    }

    /** A verdict, and the diagnostics that explain it. */
    public record Result(Verdict verdict, String messages) {}

    private FileCheck() {}

    public static Result check(Text checks, Text input, Settings settings) {
        boolean strict = settings.has(Switch.STRICT_WHITESPACE);
        Variables variables = new Variables();
        List<Directive> implicitNots;
        List<Directive> directives;
        try {
            for (String definition : settings.definitions()) {
                define(Cursor.over(new Text("command line", definition)), variables);
            }
            DirectiveReader reader = new DirectiveReader(checks.canonical(strict), settings, variables);
            implicitNots = reader.implicitNots();
            directives = reader.read();
        } catch (CheckFailure failure) {
            return new Result(Verdict.INVALID, String.valueOf(failure.getMessage()));
        }
        if (input.content().isEmpty() && !settings.has(Switch.ALLOW_EMPTY)) {
            return new Result(Verdict.INVALID, "error: '" + input.name() + "' is empty\n");
        }
        String failures =
                new InputChecker(input.canonical(strict), settings, variables, implicitNots).check(directives);
        return new Result(failures.isEmpty() ? Verdict.PASSED : Verdict.FAILED, failures);
    }

    private static void define(Cursor in, Variables variables) {
        CheckPlace start = in.place();
        if (in.accept("#")) {
            NumericParser.Block block = new NumericParser(in, variables, new HashSet<>()).parse("=");
            String name = block.name();
            NumericExpression value = block.expression();
            if (name == null || value == null) {
                throw new CheckFailure(start, "a numeric definition is written #NAME=EXPRESSION");
            }
            variables.set(name, value.evaluate(variables));
        } else {
            String name = in.name();
            in.expect("=", "missing equal sign in global definition");
            variables.declareString(name, start);
            variables.set(name, in.rest());
        }
    }
}
