package dev.wavesmith.amdgpu.compiler.assembler;

import dev.wavesmith.amdgpu.isa.syntax.Expressions;
import dev.wavesmith.amdgpu.isa.syntax.Line;
import dev.wavesmith.binary.dwarf.LineProgram;
import dev.wavesmith.binary.elf.Elf;
import dev.wavesmith.binary.elf.SectionData;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** {@code .file} and {@code .loc}, from which the line table is made. A file 0 makes it one of DWARF 5. */
final class SourceLines {
    private record File(String directory, String name, String md5) {}

    private record Location(int file, int line, int column, boolean isStatement, boolean endsPrologue) {}

    private record Row(int offset, Location location) {}

    private static final int MAX_FILES = 1 << 16;
    private static final int MD5_DIGITS = 32;

    private final AssemblyOutput output;
    private final NavigableMap<Integer, File> files = new TreeMap<>();
    private final Map<String, List<Row>> rowsBySection = new LinkedHashMap<>();
    private boolean isStatement = true;
    private @Nullable Location pending;

    SourceLines(AssemblyOutput output) {
        this.output = output;
    }

    void readFile(Line line, Expressions expressions) {
        if (line.peek() == '"') {
            line.string();
            return;
        }
        int number = expressions.number(0, MAX_FILES);
        String first = line.name();
        String second = line.peek() == '"' ? line.name() : null;
        String md5 = line.acceptWord("md5") && line.accept("0x") ? line.word("a checksum") : "";
        if (!md5.matches("\\p{XDigit}{0,32}")) {
            throw line.error("the checksum is no number of 128 bits");
        }
        md5 = md5.isEmpty() ? md5 : "0".repeat(MD5_DIGITS - md5.length()) + md5;
        files.put(number, second == null ? new File("", first, md5) : new File(first, second, md5));
    }

    /** The line table has no use for marks other than the end of the prologue, so they are only read. */
    void readLocation(Line line, Expressions expressions) {
        addRow();
        int file = expressions.number(0, MAX_FILES);
        if (!files.containsKey(file)) {
            throw line.error("no .file has the number " + file);
        }
        int number = expressions.number(0, Integer.MAX_VALUE);
        int column = Character.isDigit(line.peek()) ? expressions.number(0, Integer.MAX_VALUE) : 0;
        boolean endsPrologue = false;
        while (!line.isAtEnd()) {
            if (line.acceptWord("is_stmt")) {
                isStatement = expressions.number(0, 1) != 0;
            } else if (line.acceptWord("discriminator") || line.acceptWord("isa")) {
                expressions.number();
            } else if (line.acceptWord("prologue_end")) {
                endsPrologue = true;
            } else if (!line.acceptWord("epilogue_begin") && !line.acceptWord("basic_block")) {
                line.expectEnd();
            }
        }
        pending = new Location(file, number, column, isStatement, endsPrologue);
    }

    /** Gives the last {@code .loc} the present address, if it has none yet. */
    void addRow() {
        if (pending != null) {
            AssemblySymbols.Definition here = output.here();
            rowsBySection
                    .computeIfAbsent(Objects.requireNonNull(here.section()), _ -> new ArrayList<>())
                    .add(new Row((int) here.value(), pending));
            pending = null;
        }
    }

    void writeTable() {
        if (files.isEmpty()) {
            return;
        }
        LineProgram program = new LineProgram(files.containsKey(0) ? 5 : 4);
        for (int number = Math.min(files.firstKey(), 1); number <= files.lastKey(); number++) {
            File file = files.getOrDefault(number, new File("", "", ""));
            program.addFile(file.directory(), file.name(), file.md5());
        }
        rowsBySection.forEach((section, rows) -> writeSequence(section, rows, program));
        SectionData table = new SectionData();
        program.write(table);
        output.switchTo(".debug_line", Elf.SHT_PROGBITS, 0);
        table.fixups().forEach(fixup -> output.refer(fixup.offset(), fixup.type(), fixup.symbol(), fixup.addend()));
        output.section().contents().bytes(table.bytes());
    }

    private void writeSequence(String section, List<Row> rows, LineProgram program) {
        program.beginSequence(section);
        for (Row row : rows) {
            Location location = row.location();
            if (location.endsPrologue()) {
                program.endPrologue();
            }
            program.addRow(row.offset(), location.file(), location.line(), location.column(), location.isStatement());
        }
        output.switchTo(section, Elf.SHT_PROGBITS, 0);
        program.endSequence((int) output.section().size());
    }
}
