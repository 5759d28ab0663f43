package dev.wavesmith.debugview.view;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.wavesmith.binary.MalformedBinaryException;
import dev.wavesmith.binary.elf.ElfFile;
import dev.wavesmith.binary.elf.ElfSection;
import dev.wavesmith.testkit.Judges;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A damaged file gives a view or says what is wrong with it. Any other exception fails these tests. */
class DamagedFileTest {
    private static final int ROUNDS = 400;

    private static byte[] compile(int version) {
        assumeTrue(Judges.has("clang-22"));
        return Judges.run(
                        new byte[0],
                        "clang-22",
                        "--target=amdgcn-amd-amdhsa",
                        "-mcpu=gfx900",
                        "-nogpulib",
                        "-O1",
                        "-gdwarf-" + version,
                        "-c",
                        "src/test/lit/Inputs/scopes.c",
                        "-o",
                        "-")
                .out();
    }

    private static String view(byte[] object) {
        return new LogicalView("damaged.o", ElfFile.read(object), ViewOptions.everything(), Set.of()).print();
    }

    @ParameterizedTest
    @ValueSource(ints = {4, 5})
    void survivesChangedBytes(int version) {
        byte[] object = compile(version);
        List<ElfSection> sections = ElfFile.read(object).sections().stream()
                .filter(section -> section.name().contains(".debug_"))
                .toList();
        Random random = new Random(version);
        int refused = 0;
        for (int round = 0; round < ROUNDS; round++) {
            byte[] damaged = object.clone();
            ElfSection section = sections.get(random.nextInt(sections.size()));
            damaged[(int) (section.offset() + random.nextLong(section.size()))] = (byte) random.nextInt();
            try {
                assertTrue(view(damaged).contains("{File} 'damaged.o'"));
            } catch (MalformedBinaryException _) {
                refused++;
            }
        }
        assertTrue(refused > 0 && refused < ROUNDS, "the damage is sometimes fatal and sometimes not");
    }

    @Test
    void namesAnUnknownVersion() {
        byte[] object = compile(5);
        ElfSection info = Objects.requireNonNull(ElfFile.read(object).section(".debug_info"));
        object[(int) info.offset() + Integer.BYTES] = 6;
        assertEquals(
                "the unit at offset 0x0 of .debug_info has DWARF version 6; versions 2 to 5 are supported",
                assertThrows(MalformedBinaryException.class, () -> view(object)).getMessage());
    }

    @Test
    void refusesATruncatedFile() {
        byte[] object = compile(5);
        String message = assertThrows(
                        MalformedBinaryException.class, () -> view(Arrays.copyOf(object, object.length / 2)))
                .getMessage();
        assertTrue(message.contains("past the end of the file"), message);
    }
}
