package dev.wavesmith.binary.dwarf;

import dev.wavesmith.binary.MalformedBinaryException;
import dev.wavesmith.binary.elf.ElfFile;
import dev.wavesmith.binary.elf.ElfSection;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Finds the source position of an address, for a report. */
public final class LineLookup {
    private LineLookup() {}

    /** The position as {@code file:line:column}, or null if the file's DWARF does not give one. */
    public static @Nullable String find(ElfFile file, long address) {
        return find(file, dwarf -> address);
    }

    /** The same for a place in a section of a relocatable file. */
    public static @Nullable String find(ElfFile file, ElfSection section, long offset) {
        return find(file, dwarf -> dwarf.addressOf(section) + offset);
    }

    private static @Nullable String find(ElfFile file, ToLongFunction<DwarfFile> address) {
        try {
            DwarfFile dwarf = DwarfFile.read(file);
            for (CompileUnit unit : dwarf.units()) {
                String position = find(unit.readLineTable(), address.applyAsLong(dwarf));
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
