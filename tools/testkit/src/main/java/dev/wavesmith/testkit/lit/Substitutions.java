package dev.wavesmith.testkit.lit;

import java.io.File;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Expands the percent signs in a RUN line: paths, {@code %if}, and what the user or the test defines. */
final class Substitutions {
    private static final Pattern CONDITIONAL = Pattern.compile("%if (.*?)%\\{");
    private static final Pattern ELSE = Pattern.compile("\\s*%else\\s*%\\{");
    private static final Pattern DEFINITION = Pattern.compile("(%\\{[A-Za-z_][-\\w:]*})\\s*=\\s*(.*)");

    /** Ends a definition that names itself. */
    private static final int MAX_DEPTH = 32;

    private final Map<String, String> paths = new HashMap<>();
    private final Map<String, String> definitions;
    private final LitFeatures features;

    Substitutions(Path test, Path scratch, Map<String, String> definitions, LitFeatures features) {
        this.definitions = new HashMap<>(definitions);
        this.features = features;
        String name = test.getFileName().toString();
        addPath("s", test);
        addPath("S", test.resolveSibling(".").normalize());
        addPath("p", test.resolveSibling(".").normalize());
        addPath("t", scratch.resolve(name + ".tmp"));
        addPath("T", scratch);
        paths.put("%basename_t", name);
        paths.put("%{pathsep}", File.pathSeparator);
        paths.put("%%", "%");
    }

    private void addPath(String letter, Path path) {
        // The shell must see one word, even where a folder's name has a space in it.
        String quoted = path.toString().replaceAll("[\\s'\"\\\\|&;<>]", "\\\\$0");
        paths.put("%" + letter, quoted);
        paths.put("%/" + letter, quoted);
    }

    /** Takes in the text of a DEFINE line, or of a REDEFINE line if {@code again}. */
    void define(String text, boolean again) {
        Matcher matcher = DEFINITION.matcher(text);
        if (!matcher.matches()) {
            throw new ScriptException("expected %{name} = value");
        }
        boolean existed = definitions.put(matcher.group(1), matcher.group(2)) != null;
        if (existed != again) {
            throw new ScriptException(matcher.group(1) + (existed ? " is already defined" : " is not defined yet"));
        }
    }

    String expand(String text) {
        return expand(text, 0);
    }

    private String expand(String text, int depth) {
        if (depth == MAX_DEPTH) {
            throw new ScriptException("substitutions nest more than " + MAX_DEPTH + " deep");
        }
        StringBuilder result = new StringBuilder();
        int at = 0;
        while (at < text.length()) {
            String definition = longestKey(definitions, text, at);
            String path = longestKey(paths, text, at);
            if (text.startsWith("%if ", at)) {
                at = conditional(text, at, depth, result);
            } else if (definition != null) {
                result.append(expand(definitions.getOrDefault(definition, ""), depth + 1));
                at += definition.length();
            } else if (path != null) {
                result.append(paths.get(path));
                at += path.length();
            } else {
                result.append(text.charAt(at++));
            }
        }
        return result.toString();
    }

    private static @Nullable String longestKey(Map<String, String> table, String text, int at) {
        if (text.charAt(at) != '%') {
            return null;
        }
        return table.keySet().stream()
                .filter(key -> text.startsWith(key, at))
                .max(Comparator.comparingInt(String::length))
                .orElse(null);
    }

    /** Appends the branch that is taken, and returns where the conditional ends. */
    private int conditional(String text, int start, int depth, StringBuilder result) {
        Matcher head = CONDITIONAL.matcher(text).region(start, text.length());
        if (!head.lookingAt()) {
            throw new ScriptException("expected '%{' after '%if'");
        }
        boolean holds = FeatureExpression.evaluate(head.group(1), features);
        int end = branchEnd(text, head.end());
        String taken = holds ? text.substring(head.end(), end) : "";
        Matcher otherwise = ELSE.matcher(text).region(end + 2, text.length());
        if (otherwise.lookingAt()) {
            end = branchEnd(text, otherwise.end());
            taken = holds ? taken : text.substring(otherwise.end(), end);
        }
        result.append(expand(taken, depth + 1));
        return end + 2;
    }

    /** Finds the sign that closes a branch. Every inner {@code %if} and {@code %else} has one of its own. */
    private static int branchEnd(String text, int start) {
        int open = 1;
        for (int at = start; at < text.length(); at++) {
            if (text.startsWith("%%", at)) {
                at++;
            } else if (text.startsWith("%if ", at) || text.startsWith("%else", at)) {
                open++;
            } else if (text.startsWith("%}", at) && --open == 0) {
                return at;
            }
        }
        throw new ScriptException("expected '%}' to close '%if'");
    }
}
