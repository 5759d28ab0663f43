package dev.wavesmith.amdgpu.compiler.assembler;

import dev.wavesmith.amdgpu.isa.GpuInstruction;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Immediate;
import dev.wavesmith.amdgpu.isa.Label;
import dev.wavesmith.amdgpu.isa.SymbolReference;
import dev.wavesmith.amdgpu.isa.encoding.EncodedInstruction;
import dev.wavesmith.amdgpu.isa.encoding.Fixup;
import dev.wavesmith.amdgpu.isa.syntax.Line;
import dev.wavesmith.amdgpu.isa.syntax.Printer;
import dev.wavesmith.amdgpu.isa.syntax.SyntaxException;
import dev.wavesmith.base.CompileException;
import dev.wavesmith.binary.ByteWriter;
import dev.wavesmith.binary.elf.ObjectFile;
import dev.wavesmith.binary.elf.RelocationKind;
import dev.wavesmith.binary.elf.RelocationNumbers;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One reading of the file, from top to bottom. A line with an error is passed over. */
final class AssemblyRound {
    private record Assembled(String labels, GpuInstruction instruction, byte[] bytes) {}

    private static final HexFormat BYTES = HexFormat.ofDelimiter(",").withPrefix("0x");
    private static final int LISTING_WIDTH = 40;
    private static final GpuInstruction NOP = GpuInstruction.of(GpuOpcode.S_NOP, Immediate.of(0));

    private final AssemblyInput input;
    private final AssemblyOutput output;
    private final AssemblySymbols symbols;
    private final SourceLines sourceLines;
    private final Directives directives;
    /** The lines that remain once macros are expanded, and by their numbers those that are instructions. */
    private final List<String> statements = new ArrayList<>();

    private final Map<Integer, Assembled> instructions = new HashMap<>();
    /** By their numbers: the branches that get a nop after them, which all rounds share, and those that still need one. */
    private final BitSet padded;

    private final BitSet faulty = new BitSet();

    private @Nullable Supplier<CompileException> firstError;

    /** The directive whose block of lines is being read, if any. */
    private @Nullable AssemblyBlock block;

    AssemblyRound(AssemblyInput input, @Nullable AssemblyRound previous) {
        this.input = input;
        padded = previous == null ? new BitSet() : previous.padded;
        output = new AssemblyOutput(input, previous == null ? null : previous.output);
        symbols = new AssemblySymbols(input.target(), previous == null ? null : previous.symbols, output::here);
        sourceLines = new SourceLines(output);
        directives = new Directives(input.target(), output, symbols, sourceLines);
        Macros macros = new Macros(symbols);
        for (int number = 0; number < input.lines().size(); number++) {
            try {
                macros.read(input.lines().get(number), this::read);
                if (number == input.lines().size() - 1) {
                    macros.finish();
                }
            } catch (SyntaxException error) {
                note(number, error);
            }
        }
        if (block != null) {
            note(input.lines().size() - 1, new SyntaxException(0, "expected " + block.end()));
        }
    }

    private void note(int number, SyntaxException error) {
        firstError = firstError == null ? () -> input.error(number, error) : firstError;
    }

    boolean agreesWith(AssemblyRound other) {
        return symbols.definitions().equals(other.symbols.definitions());
    }

    /** Once the labels have settled: has later rounds lengthen each branch that would go astray, and says if there is one. */
    boolean padFaultyBranches() {
        faulty.andNot(padded);
        padded.or(faulty);
        return !faulty.isEmpty();
    }

    void throwFirstError() {
        if (firstError != null) {
            throw firstError.get();
        }
    }

    Set<String> definedNames() {
        return symbols.definitions().keySet();
    }

    ObjectFile finish() {
        sourceLines.writeTable();
        return output.finish(symbols);
    }

    private void read(String text) {
        int number = statements.size();
        statements.add(text);
        Line line = new Line(text);
        AssemblyBlock open = block;
        if (open != null) {
            if (line.acceptWord(open.end())) {
                block = null;
                open.finish(line);
            } else {
                open.read(text);
            }
            return;
        }
        if (line.peek() == '#') {
            return;
        }
        int start = line.position();
        for (String label = line.acceptLabel(); label != null; label = line.acceptLabel()) {
            symbols.defineLabel(label, start);
        }
        String labels = line.since(0);
        if (line.isAtEnd() || directives.acceptAssignment(line)) {
            return;
        }
        if (line.peek() == '.') {
            block = directives.read(line);
        } else {
            GpuInstruction instruction = input.instruction(text, line, symbols);
            instructions.put(number, new Assembled(labels, instruction, write(input.encode(instruction), line, start)));
        }
    }

    private byte[] write(EncodedInstruction encoded, Line line, int position) {
        ByteWriter bytes = new ByteWriter();
        for (int word : encoded.words()) {
            bytes.u32(word);
        }
        int number = statements.size() - 1;
        sourceLines.addRow();
        Fixup fixup = encoded.fixup();
        if (fixup != null && fixup.operand() instanceof SymbolReference reference) {
            RelocationKind type = Objects.requireNonNull(
                    RelocationNumbers.AMDGPU.kindOf(reference.kind().elfRelocation()));
            Directives.requireResolvable(reference.symbol(), symbols, position);
            // Drivers fill in the scratch descriptor's words by these names, and know only one relocation for them.
            type = reference.symbol().matches("SCRATCH_RSRC_DWORD[01]") ? RelocationKind.ABS32_LO : type;
            output.refer(fixup.offset(), type, reference.symbol(), reference.addend());
        }
        ByteWriter contents = output.contents(line);
        int start = contents.size();
        contents.bytes(bytes);
        if (padded.get(number)) {
            contents.u32(input.encode(NOP).words()[0]);
        }
        // The bytes come first, so that the places of later labels do not depend on whether this one is known yet.
        if (fixup != null && fixup.operand() instanceof Label label) {
            long distance = branchDistance(label.name(), start + bytes.size(), position);
            faulty.set(number, input.target().isFaultyBranch(distance));
            contents.patch(start, distance, Short.BYTES);
            bytes.patch(0, distance, Short.BYTES);
        }
        return bytes.toByteArray();
    }

    private long branchDistance(String label, int origin, int position) {
        AssemblySymbols.Definition target = symbols.find(label);

        if (target == null || !Objects.equals(target.section(), output.here().section())) {
            throw new SyntaxException(position, "the branch's label is not defined in this section");
        }
        long bytes = target.value() - origin;
        if (bytes != (long) (short) (bytes / Integer.BYTES) * Integer.BYTES) {
            throw new SyntaxException(position, "the branch cannot reach its label");
        }
        return bytes / Integer.BYTES;
    }

    String listing(boolean showsEncodings) {
        Printer printer = new Printer(input.target());
        StringBuilder out = new StringBuilder();
        for (int number = 0; number < statements.size(); number++) {
            Assembled assembled = instructions.get(number);
            if (assembled == null) {
                out.append(new Line(statements.get(number)).isAtEnd() ? "" : statements.get(number) + "\n");
                continue;
            }
            String text = printer.print(assembled.instruction());
            // A numbered label has no name that could be read again, so such a line stays as it was.
            text = AssemblySymbols.hasInventedName(text)
                    ? statements
                            .get(number)
                            .strip()
                            .substring(assembled.labels().length())
                            .strip()
                    : text;
            out.append(assembled.labels().isEmpty() ? "" : assembled.labels() + "\n")
                    .append('\t')
                    .append(text);
            if (showsEncodings) {
                out.repeat(' ', Math.max(LISTING_WIDTH - text.length(), 1));
                out.append("; encoding: [")
                        .append(BYTES.formatHex(assembled.bytes()))
                        .append(']');
            }
            out.append('\n');
        }
        return out.toString();
    }
}
