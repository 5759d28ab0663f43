package dev.wavesmith.amdgpu.compiler.assembler;

import dev.wavesmith.amdgpu.isa.syntax.Expressions;
import dev.wavesmith.amdgpu.isa.syntax.Line;
import dev.wavesmith.amdgpu.isa.syntax.SyntaxException;
import dev.wavesmith.base.input.Limits;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Expands macros, repetitions and conditionals, and hands on the statements that remain. */
final class Macros {
    private static final Set<String> CONDITIONALS =
            Set.of(".if", ".ifne", ".ifeq", ".ifdef", ".ifndef", ".ifb", ".ifnb");
    private static final Pattern PARAMETER = Pattern.compile("\\\\(\\w+|@|\\(\\))");

    /** @param defaults by parameter, in their order */
    private record Macro(Map<String, String> defaults, List<String> body) {}

    /** The lines that are being set aside until {@code end}, and what to do with them then. */
    private record Recording(String end, List<String> lines, Consumer<List<String>> use) {}

    private enum Branch {
        TAKEN,
        SOUGHT,
        PASSED
    }

    private final AssemblySymbols symbols;
    private final Map<String, Macro> macros = new HashMap<>();
    private final Deque<Branch> branches = new ArrayDeque<>();
    private @Nullable Recording recording;
    private int nesting;
    private int depth;
    private int invocations;
    private long expandedSize;

    Macros(AssemblySymbols symbols) {
        this.symbols = symbols;
    }

    void read(String text, Consumer<String> statements) {
        Line line = new Line(text);
        String word = line.peekWord();
        if (recording != null) {
            record(recording, word, text);
        } else if (!readConditional(word, line) && isLive() && !readDefinition(word, line, text, statements)) {
            invokeOrPass(line, text, statements);
        }
    }

    /** Reports what the text has left open. */
    void finish() {
        if (recording != null || !branches.isEmpty()) {
            throw new SyntaxException(0, "expected " + (recording == null ? ".endif" : recording.end()));
        }
    }

    private boolean isLive() {
        return branches.isEmpty() || branches.peek() == Branch.TAKEN;
    }

    private void record(Recording open, String word, String text) {
        boolean opensAnother =
                open.end().equals(".endm") ? word.equals(".macro") : word.equals(".rept") || word.equals(".irp");
        nesting += opensAnother ? 1 : word.equals(open.end()) ? -1 : 0;
        if (nesting >= 0) {
            open.lines().add(text);
        } else {
            nesting = 0;
            recording = null;
            open.use().accept(open.lines());
        }
    }

    private boolean readConditional(String word, Line line) {
        if (CONDITIONALS.contains(word)) {
            boolean isLive = isLive();
            branches.push(Branch.PASSED);
            if (isLive) {
                decide(holds(line));
            }
            return true;
        }
        if (!word.equals(".else") && !word.equals(".elseif") && !word.equals(".endif")) {
            return false;
        }
        Branch last = branches.poll();
        if (last == null) {
            throw line.error("'" + word + "' has no '.if'");
        }
        if (!word.equals(".endif")) {
            branches.push(Branch.PASSED);
            if (last == Branch.SOUGHT) {
                decide(word.equals(".else") || holds(line));
            }
        }
        return true;
    }

    private void decide(boolean holds) {
        branches.pop();
        branches.push(holds ? Branch.TAKEN : Branch.SOUGHT);
    }

    private boolean holds(Line line) {
        return switch (line.word("a directive")) {
            case ".ifdef" -> symbols.definitions().containsKey(line.name());
            case ".ifndef" -> !symbols.definitions().containsKey(line.name());
            case ".ifb" -> line.isAtEnd();
            case ".ifnb" -> !line.isAtEnd();
            case ".ifeq" -> new Expressions(line, symbols).number() == 0;
            default -> new Expressions(line, symbols).number() != 0;
        };
    }

    private boolean readDefinition(String word, Line line, String text, Consumer<String> statements) {
        if (!word.startsWith(".")) {
            return false;
        }
        if (line.acceptWord(".macro")) {
            String name = line.word("the name of the macro");
            line.accept(",");
            Map<String, String> defaults = new LinkedHashMap<>();
            for (String parameter : arguments(line, text)) {
                String[] parts = parameter.split("=", 2);
                defaults.put(parts[0].replace(":req", "").strip(), parts.length > 1 ? parts[1].strip() : "");
            }
            recording = new Recording(".endm", new ArrayList<>(), body -> macros.put(name, new Macro(defaults, body)));
        } else if (line.acceptWord(".rept")) {
            int count = new Expressions(line, symbols).number(0, Limits.MACRO_CHARACTERS);
            repeat(Collections.nCopies(count, Map.of()), statements);
        } else if (line.acceptWord(".irp")) {
            String name = line.word("the name of the parameter");
            line.accept(",");
            repeat(
                    arguments(line, text).stream()
                            .map(value -> Map.of(name, value))
                            .toList(),
                    statements);
        } else if (line.acceptWord(".purgem")) {
            macros.remove(line.word("the name of a macro"));
        } else if (line.acceptWord(".error")) {
            throw new SyntaxException(0, new String(line.string(), StandardCharsets.UTF_8));
        } else {
            return false;
        }
        return true;
    }

    private void repeat(List<Map<String, String>> rounds, Consumer<String> statements) {
        recording = new Recording(
                ".endr", new ArrayList<>(), body -> rounds.forEach(values -> expand(body, values, statements)));
    }

    private void invokeOrPass(Line line, String text, Consumer<String> statements) {
        String labels = "";
        while (!macros.isEmpty() && line.acceptLabel() != null) {
            labels = line.since(0);
        }
        Macro macro = macros.get(line.peekWord());
        if (macro == null) {
            statements.accept(text);
            return;
        }
        String name = line.word("a macro");
        Map<String, String> values = new HashMap<>(macro.defaults());
        Iterator<String> parameters = macro.defaults().keySet().iterator();
        for (String argument : arguments(line, text)) {
            String[] named = argument.split("=", 2);
            if (named.length > 1 && values.containsKey(named[0].strip())) {
                values.put(named[0].strip(), named[1].strip());
            } else if (parameters.hasNext()) {
                values.compute(parameters.next(), (_, usual) -> argument.isEmpty() ? usual : argument);
            } else {
                throw line.error("the macro '" + name + "' has too many arguments");
            }
        }
        values.put("@", Integer.toString(invocations++));
        statements.accept(labels);
        expand(macro.body(), values, statements);
    }

    /** The rest of the line, cut at commas outside brackets, and at blanks between two words. */
    private static List<String> arguments(Line line, String text) {
        String rest = text.substring(line.position()).split(";|//", 2)[0].strip();
        return rest.isEmpty()
                ? List.of()
                : List.of(rest.split("(?:\\s*,\\s*|(?<=[\\w\\])])\\s+(?=\\w))(?![^()\\[\\]]{0,200}+[)\\]])", -1));
    }

    private void expand(List<String> body, Map<String, String> values, Consumer<String> statements) {
        if (depth == Limits.MACRO_DEPTH) {
            throw new SyntaxException(0, "macros are nested more than " + Limits.MACRO_DEPTH + " deep");
        }
        depth++;
        try {
            spend(1);
            for (String text : body) {
                read(substitute(text, values), statements);
            }
        } finally {
            depth--;
        }
    }

    private String substitute(String text, Map<String, String> values) {
        spend(text.length() + 1);
        return PARAMETER.matcher(text).replaceAll(match -> {
            String value = match.group(1).equals("()") ? "" : values.getOrDefault(match.group(1), match.group());
            spend(value.length());
            return Matcher.quoteReplacement(value);
        });
    }

    private void spend(int characters) {
        expandedSize += characters;
        if (expandedSize > Limits.MACRO_CHARACTERS) {
            throw new SyntaxException(0, "the macros expand to more than " + Limits.MACRO_CHARACTERS + " characters");
        }
    }
}
