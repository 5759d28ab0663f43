package dev.wavesmith.amdgpu.isa.syntax;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** A cursor over one line of assembly. It passes over blanks before every token, and ends where a comment starts. */
public final class Line {
    private static final String ESCAPES = "bfnrt";
    private static final String ESCAPED = "\b\f\n\r\t";
    private static final int OCTAL_DIGITS = 3;

    private final String text;
    private int next;

    public Line(String text) {
        this.text = text;
    }

    /** Where the next token starts. */
    public int position() {
        while (next < text.length() && Character.isWhitespace(text.charAt(next))) {
            next++;
        }
        return next;
    }

    public void moveTo(int position) {
        next = position;
    }

    public boolean isAtEnd() {
        return position() == text.length() || startsWith(";") || startsWith("//");
    }

    /** The next character, or 0 at the end. */
    public char peek() {
        return isAtEnd() ? 0 : text.charAt(next);
    }

    public boolean startsWith(String characters) {
        return text.startsWith(characters, position());
    }

    public boolean accept(String characters) {
        boolean found = !isAtEnd() && startsWith(characters);
        next += found ? characters.length() : 0;
        return found;
    }

    public void expect(String characters) {
        if (!accept(characters)) {
            throw error("expected '" + characters + "'");
        }
    }

    public void expectEnd() {
        if (!isAtEnd()) {
            throw error("unexpected '" + (peekWord().isEmpty() ? String.valueOf(peek()) : peekWord()) + "'");
        }
    }

    /** The name or number that comes next, without taking it; empty if there is none. */
    public String peekWord() {
        int end = position();
        while (end < text.length() && isInWord(text.charAt(end))) {
            end++;
        }
        return text.substring(next, end);
    }

    public boolean acceptWord(String word) {
        return peekWord().equals(word) && accept(word);
    }

    /** Takes a name or a number; {@code what} says in an error what was expected. */
    public String word(String what) {
        String word = peekWord();
        if (word.isEmpty()) {
            throw error("expected " + what);
        }
        next += word.length();
        return word;
    }

    /** Takes a symbol's name, which may be in quotes. */
    public String name() {
        return peek() == '"' ? new String(string(), StandardCharsets.UTF_8) : word("a name");
    }

    /** Takes a string in quotes, with C's escapes. */
    public byte[] string() {
        expect("\"");
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        while (next < text.length() && text.charAt(next) != '"') {
            int character = text.codePointAt(next);
            next += Character.charCount(character);
            if (character == '\\' && next < text.length()) {
                bytes.write(escape());
            } else {
                bytes.writeBytes(Character.toString(character).getBytes(StandardCharsets.UTF_8));
            }
        }
        if (next == text.length()) {
            throw error("the string has no end");
        }
        next++;
        return bytes.toByteArray();
    }

    private int escape() {
        char first = text.charAt(next);
        int radix = first == 'x' ? 16 : 8;
        if (radix == 8 && Character.digit(first, radix) < 0) {
            next++;
            return ESCAPES.indexOf(first) < 0 ? first : ESCAPED.charAt(ESCAPES.indexOf(first));
        }
        next += radix == 16 ? 1 : 0;
        int end = radix == 16 ? text.length() : Math.min(next + OCTAL_DIGITS, text.length());
        int value = 0;
        while (next < end && Character.digit(text.charAt(next), radix) >= 0) {
            value = value * radix + Character.digit(text.charAt(next++), radix);
        }
        return value;
    }

    /** The text from a position up to the cursor. */
    public String since(int position) {
        return text.substring(position, next).strip();
    }

    /** Takes a name and the colon after it; null if no label comes next. */
    public @Nullable String acceptLabel() {
        int start = position();
        if (peek() == '"' || (!isAtEnd() && !peekWord().isEmpty())) {
            String name = name();
            if (!name.isEmpty() && !startsWith("::") && accept(":")) {
                return name;
            }
        }
        next = start;
        return null;
    }

    public SyntaxException error(String message) {
        return new SyntaxException(position(), message);
    }

    private static boolean isInWord(char character) {
        return Character.isLetterOrDigit(character) || character == '_' || character == '.' || character == '$';
    }
}
