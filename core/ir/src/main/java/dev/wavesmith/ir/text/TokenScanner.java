package dev.wavesmith.ir.text;

import dev.wavesmith.base.CompileException;
import dev.wavesmith.base.SourceFile;
import dev.wavesmith.base.SourcePosition;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Cuts the bytes of a file into tokens. It holds one token at a time, and makes no object for most of them. */
abstract sealed class TokenScanner permits Lexer {
    private static final boolean[] NAME_BYTES = new boolean[256];

    /** The bytes that open or close a body, a string or a comment. */
    private static final boolean[] DELIMITERS = new boolean[256];

    /** The tokens that are one byte. */
    private static final @Nullable Token[] MARKS = new Token[256];

    /** Room for any vector or image type. A longer constant is seldom written twice. */
    private static final int MAX_PHRASE_BYTES = 96;

    /** Any number of so many digits fits a long. */
    private static final int MAX_LONG_DIGITS = 18;

    private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

    static {
        for (int c = 0; c < 128; c++) {
            NAME_BYTES[c] = Character.isLetterOrDigit(c) || c == '_' || c == '.' || c == '$' || c == '-';
            DELIMITERS[c] = c == '{' || c == '}' || c == '"' || c == ';' || c == '/';
            MARKS[c] = Token.ofMark(c);
        }
    }

    private final SourceFile file;
    private final byte[] bytes;
    private final SymbolTable symbols = new SymbolTable();
    private int cursor;

    Token token = Token.END;

    /** Where the token starts. */
    int start;

    /** The spelling of a word, label, name or string, without sigil or quotes. */
    SymbolName symbol = symbols.find(new byte[0], 0, 0);

    /** The meanings of a word; {@link Keyword#NONE} for any other token. */
    Keyword keyword = Keyword.NONE;

    /** The value of an integer that is not {@link #wide}, or of a numbered name. */
    long number;

    /** Whether an integer may not fit in {@link #number}. */
    boolean wide;

    TokenScanner(SourceFile file) {
        this.file = file;
        this.bytes = file.bytes();
    }

    /** Goes to the first token of the file. */
    void rewind() {
        int mark = BYTE_ORDER_MARK.length;
        seek(bytes.length >= mark && Arrays.equals(bytes, 0, mark, BYTE_ORDER_MARK, 0, mark) ? mark : 0);
    }

    /** Goes to the token at an offset. */
    void seek(int offset) {
        cursor = offset;
        advance();
    }

    int size() {
        return bytes.length;
    }

    void advance() {
        byte[] text = bytes;
        int at = cursor;
        while (at < text.length && text[at] == ' ') {
            at++;
        }
        if (at == text.length || text[at] < ' ' || text[at] == ';' || text[at] == '/') {
            at = skipBlanks(at);
        }
        start = at;
        keyword = Keyword.NONE;
        if (at == text.length) {
            cursor = at;
            token = Token.END;
            return;
        }
        cursor = at + 1;
        byte first = text[at];
        Token mark = MARKS[first & 0xFF];
        token = mark != null
                ? mark
                : switch (first) {
                    case '%' -> scanName(Token.LOCAL, Token.NUMBERED_LOCAL);
                    case '@' -> scanName(Token.GLOBAL, Token.NUMBERED_GLOBAL);
                    case '!' -> isNameByte(cursor) ? scanName(Token.METADATA_NAME, Token.METADATA_NUMBER) : Token.BANG;
                    case '#' -> scanName(Token.DEBUG_RECORD, Token.ATTRIBUTE_GROUP);
                    case '$' -> isLabel(at) ? scanWord() : scanName(Token.COMDAT, Token.COMDAT);
                    case '"' -> scanStringOrLabel();
                    case '0', '1', '2', '3', '4', '5', '6', '7', '8', '9', '-', '+' -> scanNumber();
                    default -> scanWord();
                };
    }

    /**
     * The text from this token up to the first {@code last}, if that is near. A parser that has read the same phrase before
     * can take what it stood for from the symbol, and {@link #skip} it.
     */
    @Nullable
    SymbolName phraseUpTo(char last) {
        byte[] text = bytes;
        int limit = start + Math.min(text.length - start, MAX_PHRASE_BYTES);
        long hash = 0;
        for (int at = start; at < limit; at++) {
            hash = SymbolTable.mix(hash, text[at] & 0xFF);
            if (text[at] == last) {
                return symbols.find(text, start, at + 1, hash);
            }
        }
        return null;
    }

    /** The text of this token alone, as a phrase. */
    SymbolName phrase() {
        return symbols.find(bytes, start, cursor);
    }

    /** Steps over a phrase that starts at this token. */
    void skip(SymbolName phrase) {
        seek(start + phrase.bytes.length);
    }

    /** Steps over the text from this token on, if it repeats that between two offsets. */
    boolean skipRepetition(int from, int to) {
        int length = to - from;
        if (length > bytes.length - start || !Arrays.equals(bytes, from, to, bytes, start, start + length)) {
            return false;
        }
        seek(start + length);
        return true;
    }

    /** Whether exactly a phrase has been read since an offset. */
    boolean hasRead(SymbolName phrase, int from) {
        int end = from + phrase.bytes.length;
        while (end < start && bytes[end] <= ' ') {
            end++;
        }
        return end == start;
    }

    private int skipBlanks(int from) {
        byte[] text = bytes;
        int at = from;
        while (at < text.length) {
            byte c = text[at];
            if (c == ' ' || c == '\n' || c == '\r' || c == '\t') {
                at++;
            } else if (c == ';') {
                at = lineEnd(at);
            } else if (c == '/' && peek(at + 1) == '*') {
                at = blockCommentEnd(at);
            } else {
                break;
            }
        }
        return at;
    }

    private int lineEnd(int from) {
        byte[] text = bytes;
        int at = from;
        while (at < text.length && text[at] != '\n' && text[at] != '\r') {
            at++;
        }
        return at;
    }

    private int blockCommentEnd(int opening) {
        for (int at = opening + 2; at + 1 < bytes.length; at++) {
            if (bytes[at] == '*' && bytes[at + 1] == '/') {
                return at + 2;
            }
        }
        throw errorAt(opening, "this comment is never closed");
    }

    private Token scanWord() {
        SymbolName word = scanSymbol(start);
        Keyword known = word.keyword;
        if (known == null || peek(cursor) == ':') {
            return classify(word);
        }
        keyword = known;
        return Token.WORD;
    }

    /** For a spelling that has not been seen as a word yet, or may be none here. */
    private Token classify(SymbolName word) {
        if (cursor == start) {
            int c = bytes[start] & 0xFF;
            throw error(
                    c > ' ' && c <= '~'
                            ? "unexpected character '" + (char) c + "'"
                            : "unexpected byte 0x" + HexFormat.of().toHexDigits((byte) c));
        }
        if (peek(cursor) == ':') {
            cursor++;
            return Token.LABEL;
        }
        if (word.text.equals("...")) {
            return Token.ELLIPSIS;
        }
        keyword = Keyword.of(word.text);
        word.keyword = keyword;
        return Token.WORD;
    }

    private SymbolName scanSymbol(int from) {
        byte[] text = bytes;
        int at = from;
        long hash = 0;
        while (at < text.length && NAME_BYTES[text[at] & 0xFF]) {
            hash = SymbolTable.mix(hash, text[at++]);
        }
        cursor = at;
        symbol = symbols.find(text, from, at, hash);
        return symbol;
    }

    private Token scanName(Token named, Token numbered) {
        int first = peek(cursor);
        if (isDigit(first) && named != numbered) {
            cursor = scanDigits(cursor);
            if (wide || number > Integer.MAX_VALUE) {
                throw error("this number is too large");
            }
            return numbered;
        }
        if (first == '"') {
            scanString(cursor);
        } else if (isNameByte(cursor)) {
            scanSymbol(cursor);
        } else {
            throw error("expected a name after '" + (char) bytes[start] + "'");
        }
        return named;
    }

    private int scanDigits(int from) {
        byte[] text = bytes;
        int at = from;
        long value = 0;
        while (at < text.length && isDigit(text[at])) {
            value = value * 10 + (text[at++] - '0');
        }
        number = value;
        wide = at - from > MAX_LONG_DIGITS;
        return at;
    }

    private Token scanNumber() {
        boolean signed = !isDigit(bytes[start]);
        int digits = signed ? start + 1 : start;
        cursor = scanDigits(digits);
        boolean more = isNameByte(cursor);
        if (signed && cursor == digits && more && !isLabel(cursor)) {
            return scanSpecialFloat();
        }
        if (cursor == digits || (more && isLabel(cursor))) {
            return scanWord();
        }
        if (!signed && peek(cursor) == ':') {
            cursor++;
            return Token.NUMBERED_LABEL;
        }
        if (more && (bytes[cursor] == '.' || (bytes[cursor] == 'x' && cursor == digits + 1 && number == 0))) {
            while (isNameByte(cursor) || peek(cursor) == '+') {
                cursor++;
            }
            return Token.FLOAT;
        }
        number = bytes[start] == '-' ? -number : number;
        return Token.INTEGER;
    }

    /** An infinity or a NaN: a sign, a word, and perhaps a payload in parentheses. */
    private Token scanSpecialFloat() {
        boolean isOpen = false;
        while (isNameByte(cursor) || peek(cursor) == (isOpen ? ')' : '(')) {
            isOpen |= bytes[cursor] == '(';
            if (bytes[cursor++] == ')') {
                break;
            }
        }
        return Token.FLOAT;
    }

    private Token scanStringOrLabel() {
        scanString(start);
        if (peek(cursor) == ':') {
            cursor++;
            return Token.LABEL;
        }
        return Token.STRING;
    }

    private void scanString(int opening) {
        int closing = stringEnd(opening);
        symbol = symbols.find(bytes, opening + 1, closing);
        if (symbol.text.indexOf('\\') >= 0) {
            symbol = unescape(opening, closing);
        }
        cursor = closing + 1;
    }

    private SymbolName unescape(int opening, int closing) {
        byte[] decoded = new byte[closing - opening - 1];
        int length = 0;
        int at = opening + 1;
        while (at < closing) {
            byte c = bytes[at++];
            if (c == '\\' && bytes[at] == '\\') {
                at++;
            } else if (c == '\\' && HexFormat.isHexDigit(bytes[at]) && HexFormat.isHexDigit(bytes[at + 1])) {
                c = (byte) (HexFormat.fromHexDigit(bytes[at]) << 4 | HexFormat.fromHexDigit(bytes[at + 1]));
                at += 2;
            }
            decoded[length++] = c;
        }
        return symbols.find(decoded, 0, length);
    }

    private int stringEnd(int opening) {
        byte[] text = bytes;
        for (int at = opening + 1; at < text.length; at++) {
            if (text[at] == '"') {
                return at;
            }
        }
        throw errorAt(opening, "this string is never closed");
    }

    /** Steps over the braces that open at this token, without making tokens of what is in them. */
    void skipBraces() {
        int open = 1;
        int at = cursor;
        while (open > 0 && at < bytes.length) {
            at = nextDelimiter(at);
            int c = peek(at);
            if (c == '{' || c == '}') {
                open += c == '{' ? 1 : -1;
            } else if (c == ';') {
                at = lineEnd(at);
            } else if (c == '"') {
                at = stringEnd(at);
            } else if (c == '/' && peek(at + 1) == '*') {
                at = blockCommentEnd(at) - 1;
            }
            at++;
        }
        // If they are never closed, reading their contents will find the place to blame.
        seek(Math.min(at, bytes.length));
    }

    private int nextDelimiter(int from) {
        byte[] text = bytes;
        boolean[] delimiters = DELIMITERS;
        int at = from;
        while (at < text.length && !delimiters[text[at] & 0xFF]) {
            at++;
        }
        return at;
    }

    private boolean isLabel(int from) {
        int at = from;
        while (isNameByte(at)) {
            at++;
        }
        return peek(at) == ':';
    }

    private boolean isNameByte(int at) {
        return at < bytes.length && NAME_BYTES[bytes[at] & 0xFF];
    }

    private int peek(int at) {
        return at < bytes.length ? bytes[at] : 0;
    }

    private static boolean isDigit(int c) {
        return c >= '0' && c <= '9';
    }

    /** The token as written. */
    String text() {
        return text(start, cursor);
    }

    String text(int from, int to) {
        return new String(bytes, from, to - from, StandardCharsets.ISO_8859_1);
    }

    /** The word, or nothing for any other token. */
    String word() {
        return token == Token.WORD ? symbol.text : "";
    }

    SourcePosition position() {
        return new SourcePosition(file, start);
    }

    SourcePosition position(int offset) {
        return new SourcePosition(file, offset);
    }

    CompileException error(String message) {
        return errorAt(start, message);
    }

    CompileException errorAt(int offset, String message) {
        return new CompileException(file.position(offset), message);
    }
}
