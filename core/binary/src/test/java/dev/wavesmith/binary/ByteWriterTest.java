package dev.wavesmith.binary;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.HexFormat;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ByteWriterTest {
    @Test
    void writesTheLeb128ExamplesOfTheDwarfStandard() {
        ByteWriter out = new ByteWriter();
        out.uleb128(127);
        out.uleb128(12857);
        out.sleb128(127);
        out.sleb128(-128);
        out.sleb128(-129);
        assertEquals("7f" + "b964" + "ff00" + "807f" + "ff7e", HexFormat.of().formatHex(out.toByteArray()));
    }

    @Test
    void readsBackWhatWasWritten() {
        Random random = new Random(1);
        for (int i = 0; i < 1000; i++) {
            long value = random.nextLong() >> random.nextInt(Long.SIZE);
            ByteWriter out = new ByteWriter();
            out.uleb128(value);
            out.sleb128(value);
            out.u64(value);
            out.cString("é" + value);
            ByteReader in = new ByteReader(out.toByteArray(), "the data");
            assertEquals(value, in.uleb128());
            assertEquals(value, in.sleb128());
            assertEquals(value, in.i64());
            assertEquals("é" + value, in.cString());
            assertFalse(in.hasRemaining());
        }
    }

    @Test
    void saysWhereTheDataEnds() {
        ByteReader in = new ByteReader(new byte[5], "the table");
        in.skip(2);
        assertEquals(
                "the table is truncated at offset 0x2",
                assertThrows(MalformedBinaryException.class, in::u32).getMessage());
    }
}
