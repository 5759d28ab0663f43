package dev.wavesmith.binary.dwarf;

import dev.wavesmith.binary.ByteWriter;
import dev.wavesmith.binary.elf.RelocationKind;
import dev.wavesmith.binary.elf.SectionData;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** The line table of one unit under construction, for code whose instructions are whole dwords. */
public final class LineProgram {
    private static final int INSTRUCTION_UNIT = 4;
    private static final int LINE_BASE = -5;
    private static final int LINE_RANGE = 14;
    private static final int LAST_OPCODE = 255;
    /** The number of operands of each standard opcode, from 1 on. */
    private static final byte[] OPERAND_COUNTS = {0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1};

    private static final int OPCODE_BASE = OPERAND_COUNTS.length + 1;
    private static final int MD5_DIGITS = 32;

    private record File(int directory, String name, String md5) {}

    private final int version;
    private final List<String> directories = new ArrayList<>();
    private final List<File> files = new ArrayList<>();
    private final Map<String, Integer> fileNumbers = new HashMap<>();
    private final SectionData program = new SectionData();

    // The registers of the reader's state machine.
    private int address;
    private int file;
    private int line;
    private int column;
    private boolean isStatement;

    public LineProgram(int version) {
        this.version = version;
    }

    /**
     * The number of a file, from 0 on in DWARF 5 and from 1 before. The first one to be named is the unit's own, and its directory is the one that
     * an empty directory stands for.
     *
     * @param md5 in hexadecimal, or empty
     */
    public int file(String directory, String name, String md5) {
        return fileNumbers.computeIfAbsent(directoryIndex(directory) + "/" + name, _ -> addFile(directory, name, md5));
    }

    /** Gives a file the next number, even if it has one already. */
    public int addFile(String directory, String name, String md5) {
        files.add(new File(directoryIndex(directory), name.isEmpty() ? "<stdin>" : name, md5));
        return version >= 5 ? files.size() - 1 : files.size();
    }

    private int directoryIndex(String directory) {
        if (directories.isEmpty() || !(directory.isEmpty() || directories.contains(directory))) {
            directories.add(directory);
        }
        return Math.max(directories.indexOf(directory), 0);
    }

    /** Starts the rows for the code at a symbol. */
    public void beginSequence(String symbol) {
        extended(Dwarf.DW_LNE_set_address, DwarfWriter.ADDRESS_SIZE);
        program.reference(RelocationKind.ABS64, symbol, 0);
        address = 0;
        file = 1;
        line = 1;
        column = 0;
        isStatement = true;
    }

    /** Marks the next row as the place for a breakpoint on the function. */
    public void endPrologue() {
        program.bytes().u8(Dwarf.DW_LNS_set_prologue_end);
    }

    public void addRow(int offset, int newFile, int newLine, int newColumn, boolean startsStatement) {
        ByteWriter out = program.bytes();
        file = set(Dwarf.DW_LNS_set_file, file, newFile);
        column = set(Dwarf.DW_LNS_set_column, column, newColumn);
        if (isStatement != startsStatement) {
            out.u8(Dwarf.DW_LNS_negate_stmt);
            isStatement = startsStatement;
        }
        long lines = (long) newLine - line;
        if (lines < LINE_BASE || lines >= LINE_BASE + LINE_RANGE) {
            out.u8(Dwarf.DW_LNS_advance_line);
            out.sleb128(lines);
            lines = 0;
        }
        long opcode = OPCODE_BASE + lines - LINE_BASE;
        long withAddress = opcode + (long) LINE_RANGE * ((offset - address) / INSTRUCTION_UNIT);
        if (withAddress > LAST_OPCODE) {
            advanceTo(offset);
        }
        out.u8((int) (withAddress > LAST_OPCODE ? opcode : withAddress));
        address = offset;
        line = newLine;
    }

    public void endSequence(int offset) {
        advanceTo(offset);
        extended(Dwarf.DW_LNE_end_sequence, 0);
    }

    private int set(int opcode, int present, int wanted) {
        if (present != wanted) {
            program.bytes().u8(opcode);
            program.bytes().uleb128(Integer.toUnsignedLong(wanted));
        }
        return wanted;
    }

    private void advanceTo(int offset) {
        set(Dwarf.DW_LNS_advance_pc, 0, (offset - address) / INSTRUCTION_UNIT);
    }

    private void extended(int opcode, int operandBytes) {
        program.bytes().u8(0);
        program.bytes().uleb128(1L + operandBytes);
        program.bytes().u8(opcode);
    }

    public void write(SectionData section) {
        ByteWriter out = section.bytes();
        int start = out.size();
        out.u32(0);
        out.u16(version);
        if (version >= 5) {
            out.u8(DwarfWriter.ADDRESS_SIZE);
            out.u8(0); // no segment selectors
        }
        int headerLength = out.size();
        out.u32(0);
        out.u8(INSTRUCTION_UNIT);
        out.u8(1); // operations in an instruction
        out.u8(1); // rows start as statements
        out.u8(LINE_BASE);
        out.u8(LINE_RANGE);
        out.u8(OPCODE_BASE);
        out.bytes(OPERAND_COUNTS);
        if (version >= 5) {
            writeDescribedNames(out);
        } else {
            writeNames(out);
        }
        DwarfWriter.patchLength(out, headerLength);
        section.append(program);
        DwarfWriter.patchLength(out, start);
    }

    private void writeNames(ByteWriter out) {
        for (String directory : directories.subList(1, directories.size())) {
            out.cString(directory);
        }
        out.u8(0);
        for (File entry : files) {
            out.cString(entry.name());
            out.uleb128(entry.directory());
            out.u16(0); // no time and no size
        }
        out.u8(0);
    }

    private void writeDescribedNames(ByteWriter out) {
        out.bytes(new byte[] {1, Dwarf.DW_LNCT_path, Dwarf.DW_FORM_string});
        out.uleb128(directories.size());
        directories.forEach(out::cString);
        boolean hasSums = files.stream().allMatch(entry -> isMd5(entry.md5()));
        out.u8(hasSums ? 3 : 2);
        out.bytes(new byte[] {Dwarf.DW_LNCT_path, Dwarf.DW_FORM_string});
        out.bytes(new byte[] {Dwarf.DW_LNCT_directory_index, Dwarf.DW_FORM_udata});
        if (hasSums) {
            out.bytes(new byte[] {Dwarf.DW_LNCT_MD5, Dwarf.DW_FORM_data16});
        }
        out.uleb128(files.size());
        for (File entry : files) {
            out.cString(entry.name());
            out.uleb128(entry.directory());
            out.bytes(HexFormat.of().parseHex(hasSums ? entry.md5() : ""));
        }
    }

    private static boolean isMd5(String text) {
        return text.length() == MD5_DIGITS && text.chars().allMatch(HexFormat::isHexDigit);
    }
}
