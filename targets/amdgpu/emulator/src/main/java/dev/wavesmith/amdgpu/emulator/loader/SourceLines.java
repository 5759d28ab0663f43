package dev.wavesmith.amdgpu.emulator.loader;

import dev.wavesmith.binary.MalformedBinaryException;
import dev.wavesmith.binary.dwarf.CompileUnit;
import dev.wavesmith.binary.dwarf.DwarfFile;
import dev.wavesmith.binary.dwarf.LineTable;
import dev.wavesmith.binary.elf.ElfFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the source position of an address, for a report. */
final class SourceLines {
    private SourceLines() {}

    /** The position as {@code file:line:column}, or null if the file's DWARF does not give one. */
    static @Nullable String find(ElfFile file, long address) {
        try {
            for (CompileUnit unit : DwarfFile.read(file).units()) {
                String position = find(unit.readLineTable(), address);
                if (position != null) {
                    return position;
                }
            }
            return null;
        } catch (MalformedBinaryException _) {
            return null; // The report that this position was for matters more than broken debug information.
        }
    }

    private static @Nullable String find(LineTable table, long address) {
        List<LineTable.Row> rows = table.rows();
        for (int index = 0; index + 1 < rows.size(); index++) {
            LineTable.Row row = rows.get(index);
            boolean covers =
                    row.address() <= address && address < rows.get(index + 1).address();
            if (covers && row.line() != 0 && !row.marks().contains(LineTable.Mark.END_SEQUENCE)) {
                return table.file(row.file()) + ":" + row.line() + (row.column() == 0 ? "" : ":" + row.column());
            }
        }
        return null;
    }
}
