package dev.wavesmith.ir.text;

import org.jspecify.annotations.Nullable;

/** The kinds of token, each with its description for messages. */
enum Token {
    END("the end of the file"),
    WORD("a keyword"),
    LABEL("a label"),
    NUMBERED_LABEL("a label"),
    LOCAL("a local name"),
    NUMBERED_LOCAL("a local name"),
    GLOBAL("a global name"),
    NUMBERED_GLOBAL("a global name"),
    COMDAT("a comdat name"),
    METADATA_NAME("a metadata name"),
    METADATA_NUMBER("a metadata number"),
    ATTRIBUTE_GROUP("an attribute group"),
    DEBUG_RECORD("a debug record"),
    INTEGER("an integer"),
    FLOAT("a floating-point number"),
    STRING("a string"),
    BANG("'!'"),
    EQUALS("'='"),
    COMMA("','"),
    STAR("'*'"),
    BAR("'|'"),
    ELLIPSIS("'...'"),
    OPEN_PARENTHESIS("'('"),
    CLOSE_PARENTHESIS("')'"),
    OPEN_BRACKET("'['"),
    CLOSE_BRACKET("']'"),
    OPEN_BRACE("'{'"),
    CLOSE_BRACE("'}'"),
    OPEN_ANGLE("'<'"),
    CLOSE_ANGLE("'>'");

    final String description;

    Token(String description) {
        this.description = description;
    }

    /** The token that this byte is on its own, if any. */
    static @Nullable Token ofMark(int c) {
        return switch (c) {
            case ',' -> COMMA;
            case '=' -> EQUALS;
            case '(' -> OPEN_PARENTHESIS;
            case ')' -> CLOSE_PARENTHESIS;
            case '<' -> OPEN_ANGLE;
            case '>' -> CLOSE_ANGLE;
            case '[' -> OPEN_BRACKET;
            case ']' -> CLOSE_BRACKET;
            case '{' -> OPEN_BRACE;
            case '}' -> CLOSE_BRACE;
            case '*' -> STAR;
            case '|' -> BAR;
            default -> null;
        };
    }

    /** 1 for an opening bracket of any shape, -1 for a closing one, else 0. */
    int nesting() {
        return switch (this) {
            case OPEN_PARENTHESIS, OPEN_BRACKET, OPEN_BRACE, OPEN_ANGLE -> 1;
            case CLOSE_PARENTHESIS, CLOSE_BRACKET, CLOSE_BRACE, CLOSE_ANGLE -> -1;
            default -> 0;
        };
    }
}
