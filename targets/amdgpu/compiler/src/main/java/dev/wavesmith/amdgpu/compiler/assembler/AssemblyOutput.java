package dev.wavesmith.amdgpu.compiler.assembler;

import dev.wavesmith.amdgpu.isa.syntax.Line;
import dev.wavesmith.base.input.Limits;
import dev.wavesmith.binary.ByteWriter;
import dev.wavesmith.binary.elf.Elf;
import dev.wavesmith.binary.elf.ElfNote;
import dev.wavesmith.binary.elf.ElfTarget;
import dev.wavesmith.binary.elf.ObjectFile;
import dev.wavesmith.binary.elf.RelocationKind;
import dev.wavesmith.binary.elf.Section;
import dev.wavesmith.binary.elf.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The object that one pass fills: its sections, the present one among them, and what is said about symbols. */
final class AssemblyOutput {
    private static final int NEWEST_CODE_OBJECT_VERSION = 6;

    /** What directives said about a symbol; a binding of -1 was not given. */
    static final class Declaration {
        int binding = -1;
        int type = Elf.STT_NOTYPE;
        int visibility = Elf.STV_DEFAULT;
        long size;
        /** For a variable that the linker places: the special section that says where, and the alignment. */
        int home = Elf.SHN_UNDEF;

        int alignment;
    }

    private record Reference(Section section, long offset, RelocationKind type, String symbol, long addend) {}

    private final ObjectFile object;
    private final Map<String, Section> sections = new HashMap<>();
    private final Set<String> codeSections = new HashSet<>();
    private final Set<String> emptySections = new HashSet<>();
    private final Map<String, Declaration> declarations = new LinkedHashMap<>();
    private final List<Reference> references = new ArrayList<>();
    private final boolean isHsa;
    private int codeObjectVersion = NEWEST_CODE_OBJECT_VERSION;
    private String current = ".text";
    private long filledBytes;

    /** The header needs the code object version from the start, so it has that of the pass before. */
    AssemblyOutput(AssemblyInput input, @Nullable AssemblyOutput previousPass) {
        String triple = input.triple();
        isHsa = triple.contains("-amdhsa");
        int system = isHsa
                ? Elf.ELFOSABI_AMDGPU_HSA
                : triple.contains("-amdpal")
                        ? Elf.ELFOSABI_AMDGPU_PAL
                        : triple.contains("-mesa3d") ? Elf.ELFOSABI_AMDGPU_MESA3D : Elf.ELFOSABI_NONE;
        int version = previousPass == null ? NEWEST_CODE_OBJECT_VERSION : previousPass.codeObjectVersion;
        object = new ObjectFile(new ElfTarget(
                Elf.EM_AMDGPU,
                system,
                isHsa ? version - 2 : 0,
                isHsa ? input.target().elfFlags() : input.target().plainElfFlags()));
        switchTo(current, Elf.SHT_PROGBITS, Elf.SHF_ALLOC | Elf.SHF_EXECINSTR);
        section().align(Integer.BYTES);
    }

    void setCodeObjectVersion(int version) {
        codeObjectVersion = version;
    }

    void switchTo(String name, int type, int flags) {
        if (sections.putIfAbsent(name, object.section(name, type, flags)) == null) {
            if ((flags & Elf.SHF_EXECINSTR) != 0) {
                codeSections.add(name);
            }
            if (type == Elf.SHT_NOBITS) {
                emptySections.add(name);
            }
        }
        current = name;
    }

    Section section() {
        return Objects.requireNonNull(sections.get(current));
    }

    boolean isInCode() {
        return codeSections.contains(current);
    }

    AssemblySymbols.Definition here() {
        return new AssemblySymbols.Definition(current, section().size(), false);
    }

    /** The present section's bytes, to append to. */
    ByteWriter contents(Line line) {
        if (emptySections.contains(current)) {
            throw line.error("section " + current + " can hold only zeros");
        }
        return section().contents();
    }

    /** Appends so many integers of so many bytes. */
    void fill(long count, int width, long value, Line line) {
        if (count < 0 || count > Limits.OBJECT_WORDS * Integer.BYTES) {
            throw line.error("the count is negative, or makes the section too large");
        }
        long bytes = emptySections.contains(current) ? 0 : count * width;
        if (filledBytes + bytes > Limits.STORED_BYTES.value()) {
            throw line.error("the data in the object file would take " + Limits.STORED_BYTES.exceeded("bytes"));
        }
        filledBytes += bytes;
        if (value == 0) {
            section().zeros(count * width);
        }
        for (long i = 0; value != 0 && width != 0 && i < count; i++) {
            contents(line).integer(value, width);
        }
    }

    /** Defines a declared variable in {@code .bss}, and stays in the present section. */
    void reserveZeros(String name, int alignment, AssemblySymbols symbols, Line line) {
        String before = current;
        switchTo(".bss", Elf.SHT_NOBITS, Elf.SHF_ALLOC | Elf.SHF_WRITE);
        section().align(alignment);
        symbols.defineLabel(name, 0);
        fill(declare(name).size, 1, 0, line);
        current = before;
    }

    void addNote(ElfNote note) {
        Section notes = object.section(".note", Elf.SHT_NOTE, isHsa ? Elf.SHF_ALLOC : 0);
        notes.align(ElfNote.ALIGNMENT);
        note.write(notes.contents());
    }

    Declaration declare(String symbol) {
        return declarations.computeIfAbsent(symbol, _ -> new Declaration());
    }

    /** Has the linker fill in the bytes that lie {@code ahead} of the present place. */
    void refer(long ahead, RelocationKind type, String symbol, long addend) {
        references.add(new Reference(section(), section().size() + ahead, type, symbol, addend));
    }

    /** Enters the symbols and relocations. Variables are left out. */
    ObjectFile finish(AssemblySymbols symbols) {
        symbols.definitions().forEach((name, definition) -> {
            if (definition.section() != null && !AssemblySymbols.isTemporary(name)) {
                object.symbol(name).define(sectionOf(definition), definition.value(), declare(name).size);
            }
        });
        declarations.forEach((name, declaration) -> {
            AssemblySymbols.Definition definition = symbols.find(name);
            if (!AssemblySymbols.isTemporary(name) && (definition == null || definition.section() != null)) {
                int usual = definition == null ? Elf.STB_GLOBAL : Elf.STB_LOCAL;
                object.symbol(name)
                        .describe(
                                declaration.binding < 0 ? usual : declaration.binding,
                                declaration.type,
                                declaration.visibility);
            }
            if (declaration.home != Elf.SHN_UNDEF) {
                object.symbol(name).leaveToLinker(declaration.home, declaration.alignment, declaration.size);
            }
        });
        references.forEach(reference -> relocate(reference, symbols.find(reference.symbol())));
        return object;
    }

    private void relocate(Reference reference, AssemblySymbols.@Nullable Definition definition) {
        Symbol symbol;
        long addend = reference.addend();
        if (definition != null && definition.section() != null && AssemblySymbols.isTemporary(reference.symbol())) {
            symbol = sectionOf(definition).start();
            addend += definition.value();
        } else {
            Section named = definition == null ? sections.get(reference.symbol()) : null;
            symbol = named == null ? object.symbol(reference.symbol()) : named.start();
        }
        reference.section().relocate(reference.offset(), reference.type(), symbol, addend);
    }

    private Section sectionOf(AssemblySymbols.Definition definition) {
        return Objects.requireNonNull(sections.get(definition.section()));
    }
}
