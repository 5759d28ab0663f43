package dev.wavesmith.amdgpu.compiler.emit;

import dev.wavesmith.binary.ByteReader;
import dev.wavesmith.binary.elf.Elf;
import dev.wavesmith.binary.elf.SectionData;

/** Assembly under construction: labels, directives and data in the syntax of LLVM's assembler. */
final class AssemblyText {
    private static final int COMMENT_COLUMN = 40;
    private static final int TAB_WIDTH = 8;
    private static final int VALUES_PER_LINE = 8;
    private static final int SHORTEST_ZERO_RUN = 16;

    private final StringBuilder text = new StringBuilder();
    private String section = "";

    /** The text so far, to append whole lines to. */
    StringBuilder text() {
        return text;
    }

    /** A symbol's name, in quotes if the assembler would not read it as one word. */
    static String symbol(String name) {
        boolean plain = !name.isEmpty() && !isDigit(name.charAt(0));
        for (int i = 0; plain && i < name.length(); i++) {
            char c = name.charAt(i);
            plain = isLetter(c) || isDigit(c) || c == '_' || c == '.' || c == '$';
        }
        return plain
                ? name
                : '"' + name.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
    }

    static boolean isLetter(int c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
    }

    static boolean isDigit(int c) {
        return c >= '0' && c <= '9';
    }

    void line(String line) {
        text.append(line).append('\n');
    }

    /** A line with a comment in the usual column. */
    void line(String line, String comment) {
        int column = 0;
        for (int i = 0; i < line.length(); i++) {
            column += line.charAt(i) == '\t' ? TAB_WIDTH - column % TAB_WIDTH : 1;
        }
        text.append(line).repeat(' ', Math.max(COMMENT_COLUMN - column, 1)).append("; ");
        line(comment.replace('\n', ' ').replace('\r', ' '));
    }

    void directive(String name, String operands) {
        text.append('\t').append(name).append('\t').append(operands).append('\n');
    }

    void align(long alignment) {
        directive(".p2align", Integer.toString(Long.numberOfTrailingZeros(alignment)));
    }

    void switchTo(OutputSection next) {
        if (section.equals(next.name())) {
            return;
        }
        section = next.name();
        if (section.equals(OutputSection.TEXT.name())) {
            line("\t.text");
            return;
        }
        String flags = (next.has(Elf.SHF_ALLOC) ? "a" : "")
                + (next.has(Elf.SHF_EXECINSTR) ? "x" : "")
                + (next.has(Elf.SHF_WRITE) ? "w" : "");
        String type = next.type() == Elf.SHT_NOBITS ? "@nobits" : "@progbits";
        directive(".section", symbol(section) + ",\"" + flags + "\"," + type);
    }

    void zeros(long count) {
        if (count > 0) {
            directive(".zero", Long.toString(count));
        }
    }

    /** Writes data in values of {@code unit} bytes, as far as they fit between its addresses. */
    void data(SectionData data, int unit) {
        ByteReader in = new ByteReader(data.bytes().toByteArray(), "the data");
        for (SectionData.Fixup fixup : data.fixups()) {
            values(in, fixup.offset(), unit);
            String addend = fixup.addend() > 0 ? "+" + fixup.addend() : Long.toString(fixup.addend());
            directive(
                    dataDirective(fixup.type().size()),
                    symbol(fixup.symbol()) + RelocationSuffixes.of(fixup.type()) + (fixup.addend() == 0 ? "" : addend));
            in.skip(fixup.type().size());
        }
        values(in, in.size(), unit);
    }

    private void values(ByteReader in, int end, int unit) {
        while (in.position() < end) {
            zeros(skipZeroRun(in, end, unit));
            int size = end - in.position() < unit ? 1 : unit;
            int count = Math.min((end - in.position()) / size, VALUES_PER_LINE);
            for (int i = 0; i < count; i++) {
                text.append(i == 0 ? '\t' + dataDirective(size) + '\t' : ", ").append(in.unsigned(size));
            }
            text.append(count == 0 ? "" : "\n");
        }
    }

    /** Moves past whole units of zeros if there are many, and returns how many bytes that was. */
    private static int skipZeroRun(ByteReader in, int end, int unit) {
        int start = in.position();
        int run = 0;
        while (start + run + unit <= end && in.unsigned(unit) == 0) {
            run += unit;
        }
        run = run < SHORTEST_ZERO_RUN ? 0 : run;
        in.seek(start + (long) run);
        return run;
    }

    private static String dataDirective(int size) {
        return switch (size) {
            case Byte.BYTES -> ".byte";
            case Short.BYTES -> ".short";
            case Integer.BYTES -> ".long";
            default -> ".quad";
        };
    }
}
