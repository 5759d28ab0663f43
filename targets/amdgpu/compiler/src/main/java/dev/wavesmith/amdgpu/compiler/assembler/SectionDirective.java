package dev.wavesmith.amdgpu.compiler.assembler;

import dev.wavesmith.amdgpu.isa.syntax.Expressions;
import dev.wavesmith.amdgpu.isa.syntax.Line;
import dev.wavesmith.binary.elf.Elf;
import java.util.Map;

/** {@code .section name, "flags", @type}. A section whose entries could be merged, or one in a group, becomes a plain one. */
final class SectionDirective {
    private static final int SHT_INIT_ARRAY = 14;
    private static final int SHT_FINI_ARRAY = 15;
    private static final Map<String, Integer> TYPES = Map.of(
            "progbits",
            Elf.SHT_PROGBITS,
            "nobits",
            Elf.SHT_NOBITS,
            "note",
            Elf.SHT_NOTE,
            "init_array",
            SHT_INIT_ARRAY,
            "fini_array",
            SHT_FINI_ARRAY);

    /** The flags of the sections that need not state any, and of those whose names start with theirs. */
    private static final Map<String, String> USUAL_FLAGS =
            Map.of(".text", "ax", ".data", "aw", ".bss", "aw", ".rodata", "a");

    private SectionDirective() {}

    /** A section's name may hold hyphens without being in quotes. */
    static String name(Line line) {
        StringBuilder name = new StringBuilder(line.name());
        while (line.accept("-")) {
            name.append('-').append(line.name());
        }
        return name.toString();
    }

    static void read(String name, Line line, Expressions expressions, AssemblyOutput output) {
        String family = name.indexOf('.', 1) < 0 ? name : name.substring(0, name.indexOf('.', 1));
        String letters = line.accept(",") ? line.name() : USUAL_FLAGS.getOrDefault(family, "");
        int type = family.equals(".bss") ? Elf.SHT_NOBITS : Elf.SHT_PROGBITS;
        if (line.accept(",")) {
            line.expect("@");
            Integer stated = TYPES.get(line.peekWord());
            if (stated == null) {
                throw line.error("this type of section is not supported");
            }
            line.word("a type");
            type = stated;
        }
        if (!letters.matches("[awxeoGMRS]*")) {
            throw line.error("of the section flags, only a, w, x, e, o, G, M, R and S are supported");
        }
        if (letters.contains("M") && line.accept(",")) {
            expressions.number();
        }
        // A linked section, a group and its kind, and a number that makes the section unique.
        while (line.accept(",")) {
            line.name();
        }
        int flags = (letters.contains("a") ? Elf.SHF_ALLOC : 0)
                | (letters.contains("w") ? Elf.SHF_WRITE : 0)
                | (letters.contains("x") ? Elf.SHF_EXECINSTR : 0);
        output.switchTo(name, type, flags);
    }
}
