package dev.wavesmith.testkit.shell;

import dev.wavesmith.testkit.shell.ShellPipeline.Condition;
import dev.wavesmith.testkit.shell.ShellPipeline.Operator;
import dev.wavesmith.testkit.shell.ShellPipeline.Redirection;
import dev.wavesmith.testkit.shell.ShellPipeline.Stage;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a command line: quoted words, redirections, pipes, and {@code ;}, {@code &&} and {@code ||}. */
final class ShellParser {
    private final String line;
    private int at;

    private ShellParser(String line) {
        this.line = line;
    }

    static List<ShellPipeline> parse(String line) {
        return new ShellParser(line).pipelines();
    }

    private List<ShellPipeline> pipelines() {
        List<ShellPipeline> pipelines = new ArrayList<>();
        Condition condition = Condition.ALWAYS;
        while (!atEnd() || condition != Condition.ALWAYS) {
            List<Stage> stages = new ArrayList<>();
            do {
                stages.add(stage());
            } while (!line.startsWith("||", at) && accept("|"));
            pipelines.add(new ShellPipeline(condition, stages));
            condition = separator();
        }
        return pipelines;
    }

    private Condition separator() {
        if (accept("&&")) {
            return Condition.ON_SUCCESS;
        }
        if (accept("||")) {
            return Condition.ON_FAILURE;
        }
        if (accept(";") || atEnd()) {
            return Condition.ALWAYS;
        }
        throw new ShellException("commands cannot run in the background");
    }

    private Stage stage() {
        List<String> words = new ArrayList<>();
        List<Redirection> redirections = new ArrayList<>();
        while (!atEnd()) {
            Operator operator = operator();
            if (operator != null) {
                redirections.add(new Redirection(operator, operator.takesFile() ? word("a file name") : ""));
            } else if (!words.isEmpty() && endsWord(line.charAt(at))) {
                break;
            } else {
                words.add(word("a command"));
            }
        }
        if (words.isEmpty()) {
            throw new ShellException("expected a command at the end of the line");
        }
        return new Stage(words, redirections);
    }

    private @Nullable Operator operator() {
        for (Operator operator : Operator.values()) {
            for (String spelling : operator.spellings) {
                if (accept(spelling)) {
                    return operator;
                }
            }
        }
        return null;
    }

    private String word(String expected) {
        if (atEnd() || endsWord(line.charAt(at))) {
            throw new ShellException(
                    "expected " + expected + " after '" + line.substring(0, at).strip() + "'");
        }
        StringBuilder word = new StringBuilder();
        while (at < line.length() && !endsWord(line.charAt(at))) {
            char c = line.charAt(at++);
            if (c == '"' || c == '\'') {
                quoted(c, word);
            } else {
                word.append(c == '\\' && at < line.length() ? line.charAt(at++) : c);
            }
        }
        return word.toString();
    }

    private void quoted(char quote, StringBuilder word) {
        while (at < line.length()) {
            char c = line.charAt(at++);
            if (c == quote) {
                return;
            }
            boolean escape = quote == '"' && c == '\\' && (line.startsWith("\"", at) || line.startsWith("\\", at));
            word.append(escape ? line.charAt(at++) : c);
        }
        throw new ShellException("missing closing " + quote);
    }

    private static boolean endsWord(char c) {
        return Character.isWhitespace(c) || "|&;<>".indexOf(c) >= 0;
    }

    /** Skips white space, and tells whether that was all. */
    private boolean atEnd() {
        while (at < line.length() && Character.isWhitespace(line.charAt(at))) {
            at++;
        }
        return at == line.length();
    }

    private boolean accept(String spelling) {
        boolean found = line.startsWith(spelling, at);
        if (found) {
            at += spelling.length();
        }
        return found;
    }
}
