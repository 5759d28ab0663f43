package dev.wavesmith.debugview.code;

import dev.wavesmith.amdgpu.isa.GpuInstruction;
import dev.wavesmith.amdgpu.isa.Immediate;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.Unit;
import dev.wavesmith.binary.elf.Elf;
import dev.wavesmith.binary.elf.ElfFile;
import dev.wavesmith.binary.elf.ElfRelocation;
import dev.wavesmith.binary.elf.ElfSection;
import dev.wavesmith.binary.elf.ElfSymbol;
import dev.wavesmith.binary.elf.RelocationKind;
import dev.wavesmith.binary.elf.RelocationNumbers;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/** The code of an object file, symbol by symbol, in the format of {@code llvm-objdump -d}. */
public final class ObjectListing {
    /**
     * What to list.
     *
     * @param symbols the symbols whose code is wanted; all if empty
     * @param relocations whether each relocation follows the instruction that it patches
     */
    public record Choices(Set<String> symbols, boolean relocations) {}

    private static final int COMMENT_COLUMN = 59;
    private static final int ADDRESS_DIGITS = 12;
    private static final int SHORTEST_ZERO_RUN = 8;
    private static final HexFormat UPPER_HEX = HexFormat.of().withUpperCase();

    private final ElfFile file;
    private final Disassembler disassembler;
    private final Choices choices;
    private final StringBuilder out = new StringBuilder();

    private ObjectListing(ElfFile file, Target target, Choices choices) {
        this.file = file;
        this.disassembler = new Disassembler(target);
        this.choices = choices;
    }

    public static String of(String fileName, ElfFile file, Target target, Choices choices) {
        ObjectListing listing = new ObjectListing(file, target, choices);
        listing.out.append('\n').append(fileName).append(":\tfile format elf64-amdgpu\n");
        for (ElfSection section : file.sections()) {
            if (section.isExecutable() && section.type() == Elf.SHT_PROGBITS && section.size() > 0) {
                listing.new SectionListing(section).write();
            }
        }
        return listing.out.toString();
    }

    private final class SectionListing {
        private final ElfSection section;
        private final ByteBuffer code;
        private final NavigableMap<Long, String> labels = new TreeMap<>();
        private final NavigableMap<Long, ElfRelocation> relocations = new TreeMap<>();

        SectionListing(ElfSection section) {
            this.section = section;
            this.code = ByteBuffer.wrap(file.contents(section)).order(ByteOrder.LITTLE_ENDIAN);
            labels.put(0L, section.name());
            // Of several symbols at one address, one that is asked for stands for all, or else the last by name.

            file.symbols().stream()
                    .filter(symbol -> symbol.sectionIndex() == section.index() && symbol.type() != Elf.STT_SECTION)
                    .filter(symbol -> !symbol.name().isEmpty() && contains(symbol.value() - section.address()))
                    .sorted(Comparator.comparing(
                                    (ElfSymbol symbol) -> choices.symbols().contains(symbol.name()))
                            .thenComparing(ElfSymbol::name))
                    .forEach(symbol -> labels.put(symbol.value() - section.address(), symbol.name()));
            for (ElfRelocation relocation :
                    choices.relocations() ? file.relocations(section) : List.<ElfRelocation>of()) {
                relocations.put(relocation.offset(), relocation);
            }
        }

        private boolean contains(long offset) {
            return offset >= 0 && offset < code.limit();
        }

        void write() {
            String heading = "\nDisassembly of section " + section.name() + ":\n";
            for (Map.Entry<Long, String> label : labels.entrySet()) {
                if (choices.symbols().isEmpty() || choices.symbols().contains(label.getValue())) {
                    out.append(heading)
                            .append('\n')
                            .append(HexFormat.of().toHexDigits(section.address() + label.getKey()));
                    out.append(" <").append(label.getValue()).append(">:\n");
                    heading = "";
                    Long next = labels.higherKey(label.getKey());
                    writeCode(label.getKey().intValue(), next == null ? code.limit() : next.intValue());
                }
            }
        }

        private void writeCode(int start, int end) {
            int offset = start;
            while (offset < end) {
                int zeros = zerosAt(offset, end);
                if (zeros >= SHORTEST_ZERO_RUN) {
                    out.append("\t\t...\n");
                    offset += zeros - zeros % Integer.BYTES;
                } else {
                    offset += writeItem(offset);
                }
            }
        }

        private int zerosAt(int start, int end) {
            int offset = start;
            while (offset < end && code.get(offset) == 0) {
                offset++;
            }
            return offset - start;
        }

        private int writeItem(int offset) {
            Disassembler.Item item = disassembler.read(code, offset);
            out.append('\t')
                    .append(item.text())
                    .repeat(' ', Math.max(COMMENT_COLUMN - item.text().length(), 0));
            out.append("// ")
                    .append(UPPER_HEX.toHexDigits(section.address() + offset, ADDRESS_DIGITS))
                    .append(':');
            for (int at = offset; at < offset + item.size(); at += Integer.BYTES) {
                out.append(' ')
                        .append(
                                item.size() == 1
                                        ? UPPER_HEX.toHexDigits(code.get(at))
                                        : UPPER_HEX.toHexDigits(code.getInt(at)));
            }
            if (item.instruction() != null) {
                writeBranchTarget(item.instruction(), offset + item.size());
            }
            out.append('\n');
            relocations
                    .subMap((long) offset, (long) offset + item.size())
                    .values()
                    .forEach(this::writeRelocation);
            return item.size();
        }

        private void writeBranchTarget(GpuInstruction instruction, long end) {
            if (instruction.opcode().unit() == Unit.BRANCH
                    && instruction.operand(Slot.IMMEDIATE) instanceof Immediate distance) {
                long target = end + distance.bits() * Integer.BYTES;
                Map.Entry<Long, String> label = labels.floorEntry(target);
                if (label != null) {
                    out.append(" <")
                            .append(label.getValue())
                            .append(displacement(target - label.getKey()))
                            .append('>');
                }
            }
        }

        private void writeRelocation(ElfRelocation relocation) {
            RelocationKind type = RelocationNumbers.AMDGPU.kindOf(relocation.type());
            ElfSymbol symbol = relocation.symbol();
            ElfSection home = symbol.type() == Elf.STT_SECTION ? file.sectionOf(symbol) : null;
            out.append("\t\t")
                    .append(HexFormat.of().toHexDigits(relocation.offset()))
                    .append(":  ");
            out.append(type == null ? "Unknown" : "R_AMDGPU_" + type).append('\t');
            out.append(home == null ? symbol.name() : home.name())
                    .append(displacement(relocation.addend()))
                    .append('\n');
        }
    }

    private static String displacement(long bytes) {
        return bytes == 0 ? "" : (bytes < 0 ? "-0x" : "+0x") + Long.toHexString(Math.abs(bytes));
    }
}
