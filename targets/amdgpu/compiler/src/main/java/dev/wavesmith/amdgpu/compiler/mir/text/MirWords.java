package dev.wavesmith.amdgpu.compiler.mir.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.wavesmith.base.CompileException;
import dev.wavesmith.base.SourceFile;
import dev.wavesmith.base.input.Spelling;
import java.util.ArrayList;
import java.util.List;

/** The words of one line of machine IR, read from left to right. Blanks and commas separate them. */
final class MirWords {
    private final SourceFile source;
    private final List<String> words = new ArrayList<>();
    private final List<Integer> offsets = new ArrayList<>();
    private int next;

    private MirWords(SourceFile source) {
        this.source = source;
    }

    /** The lines that have any words. */
    static List<MirWords> split(SourceFile source) {
        String text = new String(source.bytes(), ISO_8859_1).replaceFirst("^\\xef\\xbb\\xbf", "   ") + "\n";
        List<MirWords> lines = new ArrayList<>();
        MirWords line = new MirWords(source);
        boolean isQuoted = false;
        int start = 0;
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            isQuoted = c != '\n' && isQuoted != (c == '"');
            if (isQuoted || !(c <= ' ' || c == ',' || c == ';')) {
                continue;
            }
            if (at > start) {
                line.words.add(text.substring(start, at));
                line.offsets.add(start);
            }
            at = c == ';' ? text.indexOf('\n', at) : at;
            start = at + 1;
            if (text.charAt(at) == '\n' && line.hasNext()) {
                lines.add(line);
                line = new MirWords(source);
            }
        }
        return lines;
    }

    boolean hasNext() {
        return next < words.size();
    }

    /** The next word; empty at the end of the line. */
    String peek() {
        return hasNext() ? words.get(next) : "";
    }

    String take() {
        if (!hasNext()) {
            throw error("the line ends too early");
        }
        return words.get(next++);
    }

    boolean accept(String word) {
        boolean found = peek().equals(word);
        next += found ? 1 : 0;
        return found;
    }

    /** Whether {@code word} is still to come, before any {@code end}. */
    boolean hasAhead(String word, String end) {
        List<String> rest = words.subList(next, words.size());
        return rest.contains(word) && (!rest.contains(end) || rest.indexOf(word) < rest.indexOf(end));
    }

    /** An error at the word that was taken last. */
    CompileException error(String message) {
        return new CompileException(source.position(offsets.get(Math.max(next - 1, 0))), message);
    }

    /** Reads a part of the last word as a decimal or hexadecimal number. */
    long number(String text) {
        String digits = text.startsWith("-") || text.startsWith("+") ? text.substring(1) : text;
        try {
            long value =
                    digits.startsWith("0x") ? Long.parseUnsignedLong(digits.substring(2), 16) : Long.parseLong(digits);
            return text.startsWith("-") ? -value : value;
        } catch (NumberFormatException e) {
            throw error("'" + text + "' is not a number");
        }
    }

    int numberUpTo(int max, String text) {
        long value = number(text);
        if (value < 0 || value > max) {
            throw error(text + " is not between 0 and " + max);
        }
        return (int) value;
    }

    /** Reads a part of the last word as the lower-case name of a constant. */
    <T extends Enum<T>> T constant(T[] constants, String text, String what) {
        List<String> names = new ArrayList<>();
        for (T constant : constants) {
            if (constant.name().equalsIgnoreCase(text)) {
                return constant;
            }
        }
        for (T constant : constants) {
            names.add(MachinePrinter.word(constant));
        }
        throw error("unknown " + what + " '" + text + "'" + Spelling.suggestion(text, names));
    }
}
