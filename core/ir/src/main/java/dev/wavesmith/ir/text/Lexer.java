package dev.wavesmith.ir.text;

import dev.wavesmith.base.CompileException;
import dev.wavesmith.base.SourceFile;
import dev.wavesmith.base.input.Limits;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** The tokens as parsers take them: each method reads what the grammar wants next, or says what stood there instead. */
final class Lexer extends TokenScanner {
    private int depth;

    Lexer(SourceFile file) {
        super(file);
    }

    boolean accept(Token wanted) {
        if (token != wanted) {
            return false;
        }
        advance();
        return true;
    }

    boolean isAt(String word) {
        return token == Token.WORD && symbol.bytes.length == word.length() && symbol.text.equals(word);
    }

    boolean accept(String word) {
        if (!isAt(word)) {
            return false;
        }
        advance();
        return true;
    }

    void expect(Token wanted) {
        if (token != wanted) {
            throw expected(wanted.description);
        }
        advance();
    }

    void expect(String word) {
        if (!accept(word)) {
            throw expected("'" + word + "'");
        }
    }

    /** The spelling of a token that must be of this kind. */
    String take(Token wanted) {
        String text = symbol.text;
        expect(wanted);
        return text;
    }

    /** Steps over the word that has the given meaning; a word that has none is an error. */
    <T> T take(@Nullable T meaning, String what) {
        if (meaning == null) {
            throw expected(what);
        }
        advance();
        return meaning;
    }

    /** An integer from 0 to {@code max}. */
    long unsigned(long max) {
        if (token != Token.INTEGER || wide || number < 0 || number > max) {
            throw expected("an integer from 0 to " + max);
        }
        long value = number;
        advance();
        return value;
    }

    /** The value of digits that are part of this token. */
    BigInteger bigInteger(String digits, int radix) {
        if (digits.length() > Limits.NUMBER_DIGITS) {
            throw error("a number may have at most " + Limits.NUMBER_DIGITS + " digits");
        }
        return new BigInteger(digits, radix);
    }

    /** The number after {@code align}. */
    long alignment() {
        if (token == Token.INTEGER && Long.bitCount(number) != 1) {
            throw error("an alignment must be a power of two");
        }
        return unsigned(Limits.ALIGNMENT);
    }

    /** Steps over this token, and if it opens a bracket, over everything up to the matching one. */
    void skipBalanced() {
        int opening = start;
        int open = 0;
        do {
            if (token == Token.END) {
                throw errorAt(opening, "the file ends in the middle of this");
            }
            open += token.nesting();
            advance();
        } while (open > 0);
    }

    /** Steps over a directive that orders the uses of a value, if one comes next. It says nothing about the program. */
    boolean skipUseListOrder() {
        if (!accept("uselistorder") && !accept("uselistorder_bb")) {
            return false;
        }
        for (boolean isLast = false; !isLast; skipBalanced()) {
            isLast = accept(Token.COMMA) && token == Token.OPEN_BRACE;
        }
        return true;
    }

    /** Counts a level of recursion, which {@link #leave} ends. */
    void enter() {
        if (++depth > Limits.NESTING_DEPTH) {
            throw error("nested more than " + Limits.NESTING_DEPTH + " levels deep");
        }
    }

    void leave() {
        depth--;
    }

    CompileException expected(String what) {
        if (token == Token.END) {
            return error("expected " + what + ", but the file ends here");
        }
        String found = token == Token.STRING ? token.description : "'" + text() + "'";
        boolean unknownWord = token == Token.WORD && keyword == Keyword.NONE && symbol.text.length() > 3;
        return error("expected " + what + ", found " + found + (unknownWord ? Keyword.suggestion(symbol.text) : ""));
    }
}
