package dev.wavesmith.amdgpu.compiler.emit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.amdgpu.compiler.abi.Platform;
import dev.wavesmith.amdgpu.compiler.emit.Program.Declaration;
import dev.wavesmith.amdgpu.isa.descriptor.KernelDescriptor;
import dev.wavesmith.amdgpu.isa.descriptor.MetadataNote;
import dev.wavesmith.binary.elf.Elf;
import dev.wavesmith.binary.elf.ElfNote;
import dev.wavesmith.binary.elf.ElfTarget;
import dev.wavesmith.binary.elf.ObjectFile;
import dev.wavesmith.binary.elf.RelocationKind;
import dev.wavesmith.binary.elf.Section;
import dev.wavesmith.binary.elf.SectionData;
import dev.wavesmith.binary.elf.Symbol;
import dev.wavesmith.binary.msgpack.Node;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** Lays a {@link Program} out in ELF sections, exactly as an assembler does with its text. */
final class ObjectWriter {
    private static final int NT_AMD_HSA_ISA_NAME = 11;

    private final Program program;
    private final ObjectFile object;
    private final Map<String, Symbol> tableStarts = new HashMap<>();

    private ObjectWriter(Program program) {
        this.program = program;
        Platform platform = program.platform();
        object = new ObjectFile(new ElfTarget(
                Elf.EM_AMDGPU,
                platform.elfOsAbi(),
                platform.elfAbiVersion(),
                platform.isHsa()
                        ? program.target().elfFlags()
                        : program.target().plainElfFlags()));
    }

    static ObjectFile write(Program program) {
        ObjectWriter writer = new ObjectWriter(program);
        writer.writeAll();
        return writer.object;
    }

    private void writeAll() {
        Section text = section(OutputSection.TEXT);
        text.align(Integer.BYTES);
        for (Program.Routine routine : program.routines()) {
            writeRoutine(routine);
        }
        if (program.padding() instanceof Program.Padding padding) {
            alignCode(text, padding.lineSize(), padding.word());
            for (int i = 0; i < padding.words(); i++) {
                text.contents().u32(padding.word());
            }
        }
        for (Program.Variable variable : program.variables()) {
            Section section = section(variable.section());
            section.align(variable.alignment());
            declare(variable.symbol()).define(section, section.size(), variable.size());
            append(section, variable.data());
            section.zeros(variable.size() - variable.data().size());
        }
        for (Program.Alias alias : program.aliases()) {
            Symbol target = object.symbol(alias.target());
            Section section = Objects.requireNonNull(target.section());
            declare(alias.symbol()).define(section, target.offset() + alias.offset(), alias.size());
        }
        for (Declaration external : program.external()) {
            declare(external);
        }
        writeTables();
        writeNotes();
    }

    private void writeRoutine(Program.Routine routine) {
        Section section = section(routine.section());
        alignCode(section, routine.alignment(), Program.NOP);
        Symbol entry = declare(routine.hasDescriptor() ? routine.symbol().protect() : routine.symbol());
        entry.define(
                section,
                section.size(),
                routine.header().size() + (long) routine.code().size());
        append(section, routine.header());
        append(section, routine.code().data());
        if (routine.hasDescriptor()) {
            Section constants = section(OutputSection.CONSTANTS);
            constants.align(KernelDescriptor.ALIGNMENT);
            declare(routine.symbol().descriptor()).define(constants, constants.size(), KernelDescriptor.SIZE);
            int field = KernelDescriptor.Field.KERNEL_CODE_ENTRY_BYTE_OFFSET.byteOffset();
            constants.relocate(constants.size() + field, RelocationKind.REL64, entry, field);
            constants.contents().bytes(routine.setup().descriptor().toBytes());
        }
    }

    private static void alignCode(Section section, long alignment, int filler) {
        section.align(Integer.BYTES);
        while (section.size() % alignment != 0) {
            section.contents().u32(filler);
        }
        section.align(alignment);
    }

    private void writeTables() {
        for (Program.Table table : program.tables()) {
            tableStarts.put(table.section().name(), section(table.section()).start());
        }
        for (Program.Table table : program.tables()) {
            append(section(table.section()), table.data());
        }
    }

    private void writeNotes() {
        boolean isHsa = program.platform().isHsa();
        Section notes = object.section(".note", Elf.SHT_NOTE, isHsa ? Elf.SHF_ALLOC : 0);
        notes.align(ElfNote.ALIGNMENT);
        if (program.platform().hasIsaNote()) {
            byte[] name = program.platform().targetId(program.target()).getBytes(UTF_8);
            new ElfNote("AMD", NT_AMD_HSA_ISA_NAME, name).write(notes.contents());
        }
        Node.Mapping metadata = program.metadata();
        if (metadata != null) {
            MetadataNote.of(metadata).write(notes.contents());
        }
    }

    private Section section(OutputSection section) {
        return object.section(section.name(), section.type(), section.flags());
    }

    private Symbol declare(Declaration declaration) {
        Symbol symbol = object.symbol(declaration.name());
        symbol.describe(declaration.binding(), declaration.type(), declaration.visibility());
        return symbol;
    }

    private void append(Section section, SectionData data) {
        section.append(data, name -> tableStarts.get(name) instanceof Symbol start ? start : object.symbol(name));
    }
}
