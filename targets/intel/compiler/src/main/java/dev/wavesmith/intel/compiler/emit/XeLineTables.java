package dev.wavesmith.intel.compiler.emit;

import dev.wavesmith.binary.dwarf.CodeSpan;
import dev.wavesmith.binary.dwarf.Dwarf;
import dev.wavesmith.binary.dwarf.DwarfWriter;
import dev.wavesmith.binary.dwarf.EntryBuilder;
import dev.wavesmith.binary.dwarf.LineProgram;
import dev.wavesmith.binary.elf.Elf;
import dev.wavesmith.binary.elf.ObjectFile;
import dev.wavesmith.binary.elf.SectionData;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.internal.Names;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** DWARF that maps code to source lines: a unit for each kernel that has debug information. */
final class XeLineTables {
    /** What Intel's compiler writes, and so what its debuggers and profilers read. */
    private static final int VERSION = 4;

    private XeLineTables() {}

    static void write(List<EncodedKernel> kernels, ObjectFile object) {
        DwarfWriter writer = new DwarfWriter(VERSION);
        for (EncodedKernel kernel : kernels) {
            if (kernel.code().kernel().metadata("dbg") instanceof MetadataNode subprogram
                    && !kernel.lines().isEmpty()) {
                addUnit(writer, kernel, subprogram);
            }
        }
        Map<String, SectionData> tables = writer.finish();
        tables.forEach((name, data) -> object.section(name, Elf.SHT_PROGBITS, 0)
                .append(
                        data,
                        symbol -> tables.containsKey(symbol)
                                ? object.section(symbol, Elf.SHT_PROGBITS, 0).start()
                                : object.symbol(symbol)));
    }

    private static String text(@Nullable MetadataNode node, String field) {
        return node != null && node.string(field) instanceof String text ? Names.toText(text) : "";
    }

    private static int file(LineProgram lines, @Nullable MetadataNode scope) {
        MetadataNode file = scope == null ? null : scope.node("file");
        return lines.file(text(file, "directory"), text(file, "filename"), "");
    }

    private static void addUnit(DwarfWriter writer, EncodedKernel kernel, MetadataNode subprogram) {
        String name = kernel.code().name();
        LineProgram lines = writer.newLineProgram();
        int home = file(lines, subprogram);
        lines.beginSequence(name);
        lines.addRow(0, home, (int) subprogram.integer("line", 0), 0, true);
        lines.endPrologue();
        for (EncodedKernel.Line line : kernel.lines()) {
            MetadataNode location = line.location();
            lines.addRow(
                    line.offset(),
                    file(lines, location.node("scope")),
                    (int) location.integer("line", 0),
                    (int) location.integer("column", 0),
                    true);
        }
        lines.endSequence(kernel.size());
        List<CodeSpan> code = List.of(new CodeSpan(name, 0, kernel.size()));
        EntryBuilder unit = new EntryBuilder(Dwarf.DW_TAG_compile_unit);
        unit.string(Dwarf.DW_AT_producer, text(subprogram.node("unit"), "producer"));
        unit.string(Dwarf.DW_AT_name, text(subprogram.node("file"), "filename"));
        unit.string(Dwarf.DW_AT_comp_dir, text(subprogram.node("file"), "directory"));
        writer.setRanges(unit, code);
        EntryBuilder function = new EntryBuilder(Dwarf.DW_TAG_subprogram);
        function.string(Dwarf.DW_AT_name, name);
        function.unsigned(Dwarf.DW_AT_decl_file, home);
        function.unsigned(Dwarf.DW_AT_decl_line, subprogram.integer("line", 0));
        writer.setRanges(function, code);
        unit.add(function);
        writer.addUnit(unit, lines);
    }
}
