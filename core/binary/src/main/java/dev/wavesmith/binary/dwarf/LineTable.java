package dev.wavesmith.binary.dwarf;

import java.util.List;
import java.util.Set;

/**
 * Which source line each address of a unit's code belongs to.
 *
 * @param files whole paths, by the numbers that rows and entries use; before DWARF 5 the first is empty
 */
public record LineTable(List<String> files, List<Row> rows) {
    public enum Mark {
        NEW_STATEMENT,
        BASIC_BLOCK,
        /** The row holds the address after a run of code. */
        END_SEQUENCE,
        EPILOGUE_BEGIN,
        PROLOGUE_END
    }

    /** Holds from its address up to that of the next row. Line 0 stands for code that no line accounts for. */
    public record Row(long address, int file, int line, int column, int discriminator, Set<Mark> marks) {}

    /** Empty if there is no such file. */
    public String file(long number) {
        return number >= 0 && number < files.size() ? files.get((int) number) : "";
    }
}
