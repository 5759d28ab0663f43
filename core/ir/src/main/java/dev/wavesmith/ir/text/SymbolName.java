package dev.wavesmith.ir.text;

import dev.wavesmith.ir.AttributeSet;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.GlobalValue;
import dev.wavesmith.ir.LocalValue;
import dev.wavesmith.ir.Type;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** One spelling, and all that it stands for. The lexer finds it once a token; the parsers then only read fields. */
final class SymbolName {
    final String text;
    final byte[] bytes;
    final long hash;

    /** Its meanings as a bare word; looked up when it first appears as one. */
    @Nullable
    Keyword keyword;

    /** What it names after {@code %} in the function being read. */
    @Nullable
    LocalValue local;

    /** What it names after {@code @}. */
    @Nullable
    GlobalValue global;

    /** What it names as a type: after {@code %}, or for {@code i33} and its kin, bare. */
    @Nullable
    Type namedType;

    @Nullable
    Type integerType;

    /** The type that was read from this phrase before. */
    @Nullable
    Type type;

    /** The constant that was last read from this word, number or phrase. */
    @Nullable
    Constant constant;

    /** The attributes of a value that has this word alone. */
    @Nullable
    AttributeSet attributes;

    SymbolName(byte[] bytes, long hash) {
        this.text = new String(bytes, StandardCharsets.ISO_8859_1);
        this.bytes = bytes;
        this.hash = hash;
    }
}
