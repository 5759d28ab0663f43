package dev.wavesmith.run.arithmetic;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class FloatModelTest {
    @Test
    void aDoubleRoundsToAHalfOnlyOnce() {
        assertEquals(0x3C01, FloatFormat.HALF.bitsOf(1 + 0x1p-11 + 0x1p-40));
        assertEquals(0x3C00, FloatFormat.HALF.bitsOf(1 + 0x1p-11));
    }

    @Test
    void directedRoundingSeesErrorsBelowTheLastPlace() {
        assertEquals(Math.nextUp(1.0), FloatFormat.DOUBLE.fma(1, 1, 0x1p-200, Rounding.UP));
        assertEquals(Math.nextDown(1f), FloatFormat.SINGLE.fma(1, 1, -0x1p-100, Rounding.TOWARD_ZERO));
        assertEquals(Float.MAX_VALUE, FloatFormat.SINGLE.round(1e300, Rounding.DOWN));
        assertEquals(-0.0, FloatFormat.SINGLE.fma(1, 1, -1, Rounding.DOWN));
    }

    @Test
    void approximationsAreExactWhereTheAnswerIsSimple() {
        assertEquals(0f, Approximation.SINE.ofFloat(0.5f));
        assertEquals(-1f, Approximation.COSINE.ofFloat(100.5f));
        assertEquals(29f, Approximation.LOG2.ofFloat(0x1p29f));
        assertEquals(0f, Approximation.EXP2.ofFloat(-127));
        assertEquals(Float.POSITIVE_INFINITY, Approximation.RECIPROCAL.ofFloat(Float.MIN_VALUE));
    }

    @Test
    void theFirstSegmentsOfTwoOverPiAreItsLeadingBits() {
        assertEquals(0x1.45f306dc9c882p-1, FloatFunctions.twoOverPiSegment(1, 0));
        assertEquals(0x1.4a7f09d5f47d4p-54, FloatFunctions.twoOverPiSegment(1, 1));
    }
}
