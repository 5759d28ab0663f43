package dev.wavesmith.spirv.reflection;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import org.junit.jupiter.api.Test;

class ReflectionRecordsTest {
    private static final List<String> FIRST_VERSION = List.of(
            "wavesmith reflection 1",
            "wavesmith kernel 24 64 8 1 1 two words",
            "wavesmith parameter value 0 4 n",
            "wavesmith parameter buffer 8 8 ",
            "wavesmith parameter local 7 0 tile",
            "wavesmith parameter data 16 8 ",
            "wavesmith data 08000000000000002a",
            "wavesmith relocation 0");

    @Test
    void readsAndKeepsTheFirstVersion() {
        Reflection reflection = ReflectionRecords.read(FIRST_VERSION);
        assertEquals("two words", reflection.kernels().getFirst().name());
        assertArrayEquals(
                new byte[] {8, 1, 0, 0, 0, 0, 0, 0, 42}, reflection.data().placedAt(256));
        assertEquals(FIRST_VERSION, ReflectionRecords.write(reflection));
    }

    @Test
    void refusesLaterVersionsAndDamage() {
        assertThrows(IllegalArgumentException.class, () -> ReflectionRecords.read(List.of("wavesmith reflection 3")));
        assertThrows(
                IllegalArgumentException.class,
                () -> ReflectionRecords.read(List.of("wavesmith reflection 2", "wavesmith zeros 2000000000")));
    }
}
