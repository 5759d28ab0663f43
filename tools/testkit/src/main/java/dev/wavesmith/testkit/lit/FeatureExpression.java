package dev.wavesmith.testkit.lit;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Evaluates features joined by {@code !}, {@code &&}, {@code ||} and parentheses. */
final class FeatureExpression {
    private static final Pattern NAME = Pattern.compile("(?:[-+=.\\w]|\\{\\{.+?}})++");
    private static final Pattern TOKEN = Pattern.compile("&&|\\|\\||" + NAME + "|\\S");

    /** Evaluating recurses, and must fit the stack. */
    private static final int MAX_TOKENS = 1000;

    private final String source;
    private final LitFeatures features;
    private final Deque<String> tokens = new ArrayDeque<>();

    private FeatureExpression(String source, LitFeatures features) {
        this.source = source;
        this.features = features;
        for (Matcher matcher = TOKEN.matcher(source); matcher.find(); ) {
            tokens.add(matcher.group());
        }
    }

    static boolean evaluate(String source, LitFeatures features) {
        return new FeatureExpression(source, features).whole();
    }

    private boolean whole() {
        require(tokens.size() <= MAX_TOKENS, "fewer words");
        boolean value = disjunction();
        require(tokens.isEmpty(), "'&&' or '||'");
        return value;
    }

    private boolean disjunction() {
        boolean value = conjunction();
        while (accept("||")) {
            value |= conjunction();
        }
        return value;
    }

    private boolean conjunction() {
        boolean value = operand();
        while (accept("&&")) {
            value &= operand();
        }
        return value;
    }

    private boolean operand() {
        if (accept("!")) {
            return !operand();
        }
        if (accept("(")) {
            boolean value = disjunction();
            require(accept(")"), "')'");
            return value;
        }
        require(!tokens.isEmpty() && NAME.matcher(tokens.getFirst()).matches(), "a feature");
        String name = tokens.removeFirst();
        return name.contains("{{") ? features.hasMatch(pattern(name)) : name.equals("true") || features.has(name);
    }

    private static Pattern pattern(String name) {
        try {
            return Pattern.compile("\\Q" + name.replace("{{", "\\E(?:").replace("}}", ")\\Q"));
        } catch (PatternSyntaxException e) {
            throw new ScriptException("invalid regular expression in '" + name + "': " + e.getDescription());
        }
    }

    private boolean accept(String token) {
        return token.equals(tokens.peekFirst()) && tokens.removeFirstOccurrence(token);
    }

    private void require(boolean holds, String expected) {
        if (!holds) {
            throw new ScriptException("expected " + expected + " in '" + source.strip() + "'");
        }
    }
}
