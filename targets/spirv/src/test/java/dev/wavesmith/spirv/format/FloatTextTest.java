package dev.wavesmith.spirv.format;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Random;
import org.junit.jupiter.api.Test;

class FloatTextTest {
    @Test
    void spellsAsPrintfDoes() {
        assertEquals("42", FloatText.of(42, Float.MAX_EXPONENT));
        assertEquals("-0", FloatText.of(-0.0, Float.MAX_EXPONENT));
        assertEquals("0.20000000000000001", FloatText.of(0.2, Double.MAX_EXPONENT));
        assertEquals("1.0000000000000001e-05", FloatText.of(1e-5, Double.MAX_EXPONENT));
        assertEquals("1e+17", FloatText.of(1e17, Double.MAX_EXPONENT));
        assertEquals("-0x1p+128", FloatText.of(Float.NEGATIVE_INFINITY, Float.MAX_EXPONENT));
        assertEquals("0x1.8p+1024", FloatText.of(Double.NaN, Double.MAX_EXPONENT));
    }

    @Test
    void finiteNumbersReadBack() {
        new Random(1)
                .longs(2000)
                .mapToDouble(Double::longBitsToDouble)
                .filter(Double::isFinite)
                .forEach(value -> assertEquals(value, Double.parseDouble(FloatText.of(value, Double.MAX_EXPONENT))));
    }
}
