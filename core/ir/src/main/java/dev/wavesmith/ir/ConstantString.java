package dev.wavesmith.ir;

import dev.wavesmith.ir.internal.Names;
import java.nio.charset.StandardCharsets;

/** An array of {@code i8} whose elements are all plain integers, and not all zero. */
public final class ConstantString extends Constant {
    private final String text;

    ConstantString(Type type, String text) {
        super(type);
        this.text = text;
    }

    /** One character for each byte, with the terminating zero if there is one. */
    public String text() {
        return text;
    }

    public byte[] bytes() {
        return text.getBytes(StandardCharsets.ISO_8859_1);
    }

    @Override
    public String toString() {
        return "c" + Names.stringLiteral(text);
    }
}
