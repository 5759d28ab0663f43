package dev.wavesmith.binary.elf;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.wavesmith.base.CompileException;
import dev.wavesmith.binary.ByteReader;
import dev.wavesmith.binary.MalformedBinaryException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ElfFileTest {
    private static final ElfTarget TARGET = new ElfTarget(Elf.EM_AMDGPU, Elf.ELFOSABI_AMDGPU_HSA, 4, 0x41);

    /** Code that reaches a variable directly and an undefined one through the GOT, and a pointer to the code. */
    private static ObjectFile sample() {
        ObjectFile object = new ObjectFile(TARGET);
        Section text = object.section(".text", Elf.SHT_PROGBITS, Elf.SHF_ALLOC | Elf.SHF_EXECINSTR);
        text.align(256);
        text.zeros(16);
        object.symbol("code").define(text, 4, 12);
        text.relocate(4, RelocationKind.REL32_LO, object.symbol("counter"), 4);
        text.relocate(8, RelocationKind.GOTPCREL32_LO, object.symbol("outside"), 0);
        Section zeros = object.section(".bss", Elf.SHT_NOBITS, Elf.SHF_ALLOC | Elf.SHF_WRITE);
        zeros.align(0x4000);
        zeros.zeros(1L << 33);
        object.symbol("counter").define(zeros, 0, 1L << 33);
        object.symbol("counter").describe(Elf.STB_LOCAL, Elf.STT_OBJECT, Elf.STV_DEFAULT);
        Section data = object.section(".data", Elf.SHT_PROGBITS, Elf.SHF_ALLOC | Elf.SHF_WRITE);
        data.align(8);
        data.zeros(8);
        data.relocate(0, RelocationKind.ABS64, object.symbol("code"), 2);
        Section notes = object.section(".note", Elf.SHT_NOTE, Elf.SHF_ALLOC);
        notes.align(ElfNote.ALIGNMENT);
        new ElfNote("AMDGPU", 32, new byte[] {1, 2, 3}).write(notes.contents());
        return object;
    }

    @Test
    void sectionsThatTheHeaderCannotCountAreRefused() {
        ObjectFile object = new ObjectFile(new ElfTarget(Elf.EM_AMDGPU, 0, 0, 0));
        for (int number = 0; number < Elf.SHN_LORESERVE; number++) {
            object.section("s" + number, Elf.SHT_PROGBITS, 0);
        }
        assertThrows(CompileException.class, object::toRelocatable);
    }

    @Test
    void readsBackARelocatableFile() {
        ElfFile file = ElfFile.read(sample().toRelocatable());
        assertTrue(file.isRelocatable());
        assertEquals(TARGET, file.target());
        assertEquals(1L << 33, file.sectionOf(file.symbol("counter")).size());
        List<ElfRelocation> relocations = file.relocations(file.section(".text"));
        assertEquals(
                new ElfRelocation(
                        4,
                        RelocationNumbers.AMDGPU.numberOf(RelocationKind.REL32_LO),
                        relocations.get(0).symbol(),
                        4,
                        true),
                relocations.get(0));
        assertEquals(file.section(".bss"), file.sectionOf(relocations.get(0).symbol()));
        assertEquals("outside", relocations.get(1).symbol().name());
        assertArrayEquals(new byte[] {6, 0, 0, 0, 0, 0, 0, 0}, file.relocatedContents(file.section(".data")));
        assertEquals("AMDGPU", file.notes().getFirst().owner());
        assertArrayEquals(new byte[] {1, 2, 3}, file.notes().getFirst().description());
    }

    @Test
    void linkingResolvesDistancesAndLeavesAddressesToTheLoader() {
        ElfFile file = ElfFile.read(sample().toSharedObject());
        long code = file.symbol("code").value();
        long got = file.section(".got").address();
        ByteReader in = new ByteReader(file.contents(file.symbol("code")), "the code");
        assertEquals(file.symbol("counter").value() + 4 - code, in.i32());
        assertEquals(got - (code + 4), in.i32());
        List<ElfRelocation> left = file.dynamicRelocations();
        assertEquals(2, left.size());
        assertEquals(got, left.get(0).offset());
        assertEquals("outside", left.get(0).symbol().name());
        assertEquals(
                RelocationNumbers.AMDGPU.numberOf(RelocationKind.RELATIVE64),
                left.get(1).type());
        assertEquals(code + 2, left.get(1).addend());
    }

    @Test
    void segmentsAreAlignedAndShareNoPage() {
        ElfFile file = ElfFile.read(sample().toSharedObject());
        long lastPage = -1;
        for (ElfSegment segment : file.segments()) {
            assertEquals(segment.offset() % segment.alignment(), segment.address() % segment.alignment());
            if (segment.type() == Elf.PT_LOAD) {
                assertTrue(segment.address() >> 12 > lastPage);
                lastPage = (segment.address() + segment.memorySize() - 1) >> 12;
            }
        }
        assertEquals(0, file.symbol("counter").value() % 0x4000);
    }

    @Test
    void namesWhatIsMissingFromATruncatedFile() {
        byte[] whole = sample().toRelocatable();
        byte[] cut = Arrays.copyOf(whole, whole.length - 1);
        String message = assertThrows(MalformedBinaryException.class, () -> ElfFile.read(cut))
                .getMessage();
        assertTrue(message.startsWith("the section header table lies past the end of the file"), message);
    }

    @Test
    void damageNeverCausesAnotherException() {
        Random random = new Random(2);
        int rejected = 0;
        for (byte[] whole : List.of(sample().toRelocatable(), sample().toSharedObject())) {
            for (int round = 0; round < 4000; round++) {
                byte[] damaged = whole.clone();
                for (int i = 0; i < 4; i++) {
                    damaged[random.nextInt(damaged.length)] = (byte) random.nextInt();
                }
                try {
                    readEverything(ElfFile.read(damaged));
                } catch (MalformedBinaryException expected) {
                    rejected++;
                }
            }
        }
        assertTrue(rejected > 1000);
    }

    private static void readEverything(ElfFile file) {
        file.sections().forEach(file::relocatedContents);
        file.segments().forEach(file::contents);
        file.symbols().forEach(file::sectionOf);
        file.dynamicRelocations();
        file.notes();
    }
}
