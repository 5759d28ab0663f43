package dev.wavesmith.amdgpu.compiler.emit;

import static dev.wavesmith.amdgpu.compiler.emit.AssemblyText.symbol;

import dev.wavesmith.amdgpu.compiler.abi.Platform;
import dev.wavesmith.amdgpu.compiler.emit.Program.Declaration;
import dev.wavesmith.amdgpu.isa.descriptor.KernelDescriptor;
import dev.wavesmith.binary.elf.Elf;
import dev.wavesmith.binary.elf.RelocationKind;
import dev.wavesmith.binary.elf.SectionData;
import dev.wavesmith.binary.msgpack.Node;
import java.util.Arrays;

/** Spells a {@link Program} out as assembly. */
final class AssemblyWriter {
    private final Program program;
    private final AssemblyText out = new AssemblyText();

    private AssemblyWriter(Program program) {
        this.program = program;
    }

    static String write(Program program) {
        AssemblyWriter writer = new AssemblyWriter(program);
        writer.writeAll();
        return writer.out.text().toString();
    }

    private void writeAll() {
        Platform platform = program.platform();
        if (platform.isHsa()) {
            out.line("\t.amdgcn_target \"" + platform.targetId(program.target()) + '"');
            out.line("\t.amdhsa_code_object_version " + platform.codeObjectVersion());
        }
        for (Program.Routine routine : program.routines()) {
            writeRoutine(routine);
        }
        if (program.padding() instanceof Program.Padding padding) {
            String word = Integer.toUnsignedString(padding.word());
            out.switchTo(OutputSection.TEXT);
            out.line("\t.p2alignl " + Integer.numberOfTrailingZeros(padding.lineSize()) + ", " + word);
            out.line("\t.fill " + padding.words() + ", 4, " + word);
        }
        for (Program.Variable variable : program.variables()) {
            writeVariable(variable);
        }
        for (Program.Alias alias : program.aliases()) {
            String name = declare(alias.symbol(), true);
            out.directive(
                    ".set", name + ", " + symbol(alias.target()) + (alias.offset() == 0 ? "" : "+" + alias.offset()));
            out.directive(".size", name + ", " + alias.size());
        }
        for (Declaration external : program.external()) {
            declare(external, false);
        }
        for (Program.Table table : program.tables()) {
            writeTable(table);
        }
        writeNotes();
    }

    private void writeRoutine(Program.Routine routine) {
        out.switchTo(routine.section());
        out.align(routine.alignment());
        String name = declare(routine.symbol(), true);
        out.line(name + ":", "@" + routine.symbol().name());
        out.data(routine.header(), Integer.BYTES);
        out.text().append(routine.code().text());
        if (routine.hasDescriptor()) {
            out.switchTo(OutputSection.CONSTANTS);
            out.align(KernelDescriptor.ALIGNMENT);
            if (name.contains("\\")) {
                writeDescriptorAsData(routine, name);
            } else {
                DescriptorDirectives.write(name, routine.setup(), routine.code().target(), out);
            }
            out.switchTo(routine.section());
        }
        String end = ".Lfunc_end" + routine.code().number();
        out.line(end + ":");
        out.directive(".size", name + ", " + end + "-" + name);
        out.line("", "-- End function");
        writeSummary(routine);
    }

    /** LLVM's assembler undoes the escapes in a name everywhere but after {@code .amdhsa_kernel}. */
    private void writeDescriptorAsData(Program.Routine routine, String kernel) {
        byte[] bytes = routine.setup().descriptor().toBytes();
        int entry = KernelDescriptor.Field.KERNEL_CODE_ENTRY_BYTE_OFFSET.byteOffset();
        SectionData data = new SectionData();
        data.bytes().bytes(Arrays.copyOf(bytes, entry));
        data.reference(RelocationKind.REL64, routine.symbol().name(), entry);
        data.bytes().bytes(Arrays.copyOfRange(bytes, data.size(), bytes.length));
        if (routine.symbol().visibility() == Elf.STV_DEFAULT) {
            out.directive(".protected", kernel);
        }
        String name = declare(routine.symbol().descriptor(), true);
        out.line(name + ":");
        out.data(data, Integer.BYTES);
        out.directive(".size", name + ", " + bytes.length);
    }

    /** The figures, and the names for them, that people and scripts look for in llc's output. */
    private void writeSummary(Program.Routine routine) {
        WaveSetup setup = routine.setup();
        boolean isEntry = routine.code().isEntry();
        out.line(isEntry ? "; Kernel info:" : "; Function info:");
        out.line("; codeLenInByte = " + routine.code().size());
        out.line("; TotalNumSgprs: " + setup.totalSgprs());
        out.line("; NumVgprs: " + setup.usage().vgprs());
        out.line("; ScratchSize: " + setup.usage().scratchBytes());
        if (isEntry) {
            out.line("; LDSByteSize: " + setup.ldsBytes() + " bytes/workgroup (compile time only)");
            out.line("; Occupancy: " + setup.occupancy());
        }
    }

    private void writeVariable(Program.Variable variable) {
        out.switchTo(variable.section());
        out.align(variable.alignment());
        String name = declare(variable.symbol(), true);
        out.line(name + ":");
        out.data(variable.data(), (int) Math.min(variable.alignment(), Integer.BYTES));
        out.zeros(variable.size() - variable.data().size());
        out.directive(".size", name + ", " + variable.size());
    }

    private void writeTable(Program.Table table) {
        out.switchTo(table.section());
        out.data(table.data(), table.section().name().startsWith(".debug") ? Byte.BYTES : Integer.BYTES);
    }

    private void writeNotes() {
        if (program.platform().hasIsaNote()) {
            out.line("\t.amd_amdgpu_isa \"" + program.platform().targetId(program.target()) + '"');
        }
        Node.Mapping metadata = program.metadata();
        if (metadata != null) {
            String block = program.platform().isHsa() ? "amdgpu_metadata" : "amdgpu_pal_metadata";
            out.line("\t." + block);
            Yaml.write(metadata, out.text());
            out.line("\t.end_" + block);
        }
    }

    /** Writes the attributes that the assembler would not assume, and returns the name as it is spelled. */
    private String declare(Declaration declaration, boolean isDefined) {
        String name = symbol(declaration.name());
        if (declaration.visibility() != Elf.STV_DEFAULT) {
            out.directive(declaration.visibility() == Elf.STV_HIDDEN ? ".hidden" : ".protected", name);
        }
        if (declaration.binding() == Elf.STB_WEAK) {
            out.directive(".weak", name);
        } else if (declaration.binding() == Elf.STB_GLOBAL && isDefined) {
            out.directive(".globl", name);
        }
        if (isDefined) {
            out.directive(".type", name + (declaration.type() == Elf.STT_FUNC ? ",@function" : ",@object"));
        }
        return name;
    }
}
