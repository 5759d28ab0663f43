package dev.wavesmith.binary.dwarf;

import dev.wavesmith.binary.ByteReader;
import dev.wavesmith.binary.MalformedBinaryException;
import dev.wavesmith.binary.dwarf.LineTable.Mark;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Reads a line table's header, and runs its program (DWARF 5, section 6.2). */
final class LineTableReader {
    private static final int LAST_OPCODE = 255;

    /** A directory or a file, as the header has it. */
    private record Name(String path, long directory) {}

    private final CompileUnit unit;
    private final ByteReader in;
    private final UnitFormat format;
    private final int programStart;
    private final int instructionSize;
    private final boolean startsStatements;
    private final int lineBase;
    private final int lineRange;
    private final byte[] operandCounts;
    private final List<LineTable.Row> rows = new ArrayList<>();

    private final Set<Mark> marks = EnumSet.noneOf(Mark.class);
    private long address;
    private int file;
    private int line;
    private int column;
    private int discriminator;

    LineTableReader(CompileUnit unit, ByteReader section) {
        this.unit = unit;
        UnitFormat.Start start = UnitFormat.Start.read(section, ".debug_line");
        in = section.slice(section.position(), Math.max(start.end() - section.position(), 0), "a line table");
        format = new UnitFormat(start.version(), unit.format().addressSize(), start.offsetSize());
        in.skip(format.isVersion5() ? 2 : 0); // address_size, segment_selector_size
        programStart = (int) format.offset(in) + in.position();
        instructionSize = in.u8();
        in.skip(format.version() >= 4 ? 1 : 0); // maximum_operations_per_instruction
        startsStatements = in.u8() != 0;
        lineBase = (byte) in.u8();
        lineRange = in.u8();
        operandCounts = in.bytes(in.u8() - 1);
        if (lineRange == 0) {
            throw new MalformedBinaryException("a line table has a line range of zero");
        }
    }

    LineTable read() {
        List<String> files = readFiles();
        in.seek(programStart);
        startSequence();
        while (in.hasRemaining()) {
            int opcode = in.u8();
            if (opcode > operandCounts.length) {
                advance(opcode);
                line += lineBase + (opcode - operandCounts.length - 1) % lineRange;
                addRow();
            } else if (opcode == 0) {
                runExtended(new ByteReader(in.bytes(in.uleb128()), "an extended opcode of a line table"));
            } else {
                runStandard(opcode);
            }
        }
        return new LineTable(files, List.copyOf(rows));
    }

    private List<String> readFiles() {
        List<Name> directories = format.isVersion5() ? readDescribedNames() : readPlainNames(false);
        List<Name> names = format.isVersion5() ? readDescribedNames() : readPlainNames(true);
        String home = unit.root().string(Dwarf.DW_AT_comp_dir);
        List<String> files = new ArrayList<>();
        for (Name name : names) {
            boolean known = name.directory() >= 0 && name.directory() < directories.size();
            String directory = known ? directories.get((int) name.directory()).path() : "";
            boolean isHome = name.directory() == 0 && format.isVersion5();
            files.add(name.path().isEmpty() ? "" : join(isHome ? directory : join(home, directory), name.path()));
        }
        return List.copyOf(files);
    }

    private static String join(String outer, String inner) {
        if (inner.startsWith("/") || outer.isEmpty()) {
            return inner;
        }
        return inner.isEmpty() || outer.endsWith("/") ? outer + inner : outer + "/" + inner;
    }

    private List<Name> readPlainNames(boolean areFiles) {
        List<Name> names = new ArrayList<>(List.of(new Name("", 0)));
        for (String path = in.cString(); !path.isEmpty(); path = in.cString()) {
            names.add(new Name(path, areFiles ? in.uleb128() : 0));
            skipNumbers(areFiles ? 2 : 0); // the time and the size
        }
        return names;
    }

    private List<Name> readDescribedNames() {
        List<Abbreviation.Attribute> contents = new ArrayList<>();
        for (int count = in.u8(); count > 0; count--) {
            contents.add(new Abbreviation.Attribute((int) in.uleb128(), (int) in.uleb128(), 0));
        }
        long count = in.uleb128();
        if (count < 0 || count > in.remaining()) {
            throw new MalformedBinaryException("a line table lists more names than it has room for");
        }
        List<Name> names = new ArrayList<>();
        while (names.size() < count) {
            String path = "";
            long directory = 0;
            for (Abbreviation.Attribute content : contents) {
                AttributeValue value = AttributeValue.read(in, content.form(), 0, format);
                path = content.name() == Dwarf.DW_LNCT_path ? unit.string(value) : path;
                directory = content.name() == Dwarf.DW_LNCT_directory_index ? value.number() : directory;
            }
            names.add(new Name(path, directory));
        }
        return names;
    }

    private void runStandard(int opcode) {
        switch (opcode) {
            case Dwarf.DW_LNS_copy -> addRow();
            case Dwarf.DW_LNS_advance_pc -> address += in.uleb128() * instructionSize;
            case Dwarf.DW_LNS_advance_line -> line += (int) in.sleb128();
            case Dwarf.DW_LNS_set_file -> file = (int) in.uleb128();
            case Dwarf.DW_LNS_set_column -> column = (int) in.uleb128();
            case Dwarf.DW_LNS_negate_stmt -> {
                if (!marks.remove(Mark.NEW_STATEMENT)) {
                    marks.add(Mark.NEW_STATEMENT);
                }
            }
            case Dwarf.DW_LNS_set_basic_block -> marks.add(Mark.BASIC_BLOCK);
            case Dwarf.DW_LNS_const_add_pc -> advance(LAST_OPCODE);
            case Dwarf.DW_LNS_fixed_advance_pc -> address += in.u16();
            case Dwarf.DW_LNS_set_prologue_end -> marks.add(Mark.PROLOGUE_END);
            case Dwarf.DW_LNS_set_epilogue_begin -> marks.add(Mark.EPILOGUE_BEGIN);
            default -> skipNumbers(Byte.toUnsignedInt(operandCounts[opcode - 1]));
        }
    }

    private void runExtended(ByteReader operation) {
        switch (operation.u8()) {
            case Dwarf.DW_LNE_end_sequence -> {
                marks.add(Mark.END_SEQUENCE);
                addRow();
                startSequence();
            }
            case Dwarf.DW_LNE_set_address -> address = operation.unsigned(Math.min(operation.remaining(), Long.BYTES));
            case Dwarf.DW_LNE_set_discriminator -> discriminator = (int) operation.uleb128();
            default -> {}
        }
    }

    private void skipNumbers(int count) {
        for (int i = 0; i < count; i++) {
            in.uleb128();
        }
    }

    private void advance(int specialOpcode) {
        address += (long) ((specialOpcode - operandCounts.length - 1) / lineRange) * instructionSize;
    }

    private void addRow() {
        rows.add(new LineTable.Row(address, file, line, column, discriminator, EnumSet.copyOf(marks)));
        marks.retainAll(Set.of(Mark.NEW_STATEMENT));
        discriminator = 0;
    }

    private void startSequence() {
        address = 0;
        file = 1;
        line = 1;
        column = 0;
        marks.clear();
        if (startsStatements) {
            marks.add(Mark.NEW_STATEMENT);
        }
    }
}
