package dev.wavesmith.amdgpu.compiler.assembler;

import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_NOP;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.amdgpu.compiler.emit.RelocationSuffixes;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.syntax.AssemblyValue;
import dev.wavesmith.amdgpu.isa.syntax.Expressions;
import dev.wavesmith.amdgpu.isa.syntax.Line;
import dev.wavesmith.amdgpu.isa.syntax.SyntaxException;
import dev.wavesmith.base.input.Limits;
import dev.wavesmith.binary.ByteWriter;
import dev.wavesmith.binary.elf.Elf;
import dev.wavesmith.binary.elf.ElfNote;
import dev.wavesmith.binary.elf.RelocationKind;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Carries out the directives: sections, symbols, data and alignment here, and the others through their own classes. */
final class Directives {
    private static final Map<String, Integer> INTEGER_WIDTHS =
            Map.of(".byte", 1, ".short", 2, ".2byte", 2, ".long", 4, ".int", 4, ".4byte", 4, ".quad", 8, ".8byte", 8);

    /** These say nothing that a GPU's loader or debugger uses. */
    private static final Set<String> PASSED_OVER = Set.of(
            ".ident", ".addrsig", ".addrsig_sym", ".no_dead_strip", ".cfi_sections", ".cfi_startproc", ".cfi_endproc");

    private static final int S_NOP = 0xbf800000;
    private static final int MAX_ALIGNMENT_BITS = Integer.numberOfTrailingZeros(Limits.STORED_ALIGNMENT);
    private static final int NT_AMD_HSA_ISA_NAME = 11;

    private final Target target;
    private final AssemblyOutput output;
    private final AssemblySymbols symbols;
    private final SourceLines sourceLines;

    Directives(Target target, AssemblyOutput output, AssemblySymbols symbols, SourceLines sourceLines) {
        this.target = target;
        this.output = output;
        this.symbols = symbols;
        this.sourceLines = sourceLines;
    }

    /** Reads {@code name = value}, if that is what the line holds. */
    boolean acceptAssignment(Line line) {
        int start = line.position();
        String name = line.peekWord();
        if (name.isEmpty() || !line.accept(name) || !line.accept("=")) {
            line.moveTo(start);
            return false;
        }
        symbols.assign(name, new Expressions(line, symbols).value(), start);
        line.expectEnd();
        return true;
    }

    /** Returns the block that the directive opens, if it opens one. */
    @Nullable
    AssemblyBlock read(Line line) {
        int start = line.position();
        String name = line.word("a directive");
        Expressions expressions = new Expressions(line, symbols);
        AssemblyBlock block = switch (name) {
            case ".amdhsa_kernel" -> new DescriptorBlock(line.name(), target, output, symbols);
            case ".amdgpu_metadata", ".amdgpu_pal_metadata" -> new MetadataBlock(".end_" + name.substring(1), output);
            case ".amd_kernel_code_t" -> new KernelHeaderBlock(output, symbols);
            default -> null;
        };
        if (PASSED_OVER.contains(name)) {
            return null;
        }
        if (block == null
                && !readSymbolic(name, line, expressions)
                && !readData(name, line, expressions)
                && !readSetting(name, line, expressions)) {
            throw new SyntaxException(start, "the directive '" + name + "' is not supported");
        }
        line.expectEnd();
        return block;
    }

    private boolean readSetting(String name, Line line, Expressions expressions) {
        switch (name) {
            case ".text", ".data", ".bss", ".rodata" -> SectionDirective.read(name, line, expressions, output);
            case ".section" -> SectionDirective.read(SectionDirective.name(line), line, expressions, output);
            case ".file" -> sourceLines.readFile(line, expressions);
            case ".loc" -> sourceLines.readLocation(line, expressions);
            case ".amdhsa_code_object_version" -> output.setCodeObjectVersion(expressions.number(4, 6));
            case ".amdgcn_target" -> targetId(line);
            case ".amd_amdgpu_isa" -> output.addNote(new ElfNote("AMD", NT_AMD_HSA_ISA_NAME, targetId(line)));
            default -> {
                return false;
            }
        }
        return true;
    }

    private byte[] targetId(Line line) {
        int start = line.position();
        byte[] id = line.string();
        if (!new String(id, UTF_8).endsWith("-" + target.id())) {
            throw new SyntaxException(start, "this is not the target that was asked for, " + target.id());
        }
        return id;
    }

    private boolean readSymbolic(String name, Line line, Expressions expressions) {
        switch (name) {
            case ".globl", ".global" -> declareEach(line, symbol -> symbol.binding = Elf.STB_GLOBAL);
            case ".weak" -> declareEach(line, symbol -> symbol.binding = Elf.STB_WEAK);
            case ".local" -> declareEach(line, symbol -> symbol.binding = Elf.STB_LOCAL);
            case ".hidden" -> declareEach(line, symbol -> symbol.visibility = Elf.STV_HIDDEN);
            case ".protected" -> declareEach(line, symbol -> symbol.visibility = Elf.STV_PROTECTED);
            case ".type" -> output.declare(nameAndComma(line)).type = symbolType(line);
            case ".size" -> output.declare(nameAndComma(line)).size = expressions.number();
            case ".amdgpu_hsa_kernel" -> output.declare(line.name()).type = Elf.STT_AMDGPU_HSA_KERNEL;
            case ".amdgpu_lds" -> leaveToLinker(Elf.SHN_AMDGPU_LDS, line, expressions);
            case ".comm" -> leaveToLinker(Elf.SHN_COMMON, line, expressions);
            case ".set", ".equ" -> {
                int start = line.position();
                symbols.assign(nameAndComma(line), expressions.value(), start);
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    /** {@code name, size, alignment}: a variable that the linker will place. */
    private void leaveToLinker(int home, Line line, Expressions expressions) {
        String name = nameAndComma(line);
        AssemblyOutput.Declaration symbol = output.declare(name);
        symbol.type = Elf.STT_OBJECT;
        symbol.size = expressions.number(0, Integer.MAX_VALUE);
        int alignment = line.accept(",") ? Math.max(expressions.number(0, 1 << MAX_ALIGNMENT_BITS), 1) : Integer.BYTES;
        if (Integer.bitCount(alignment) != 1) {
            throw line.error("an alignment must be a power of two");
        }
        if (symbol.binding == Elf.STB_LOCAL && home == Elf.SHN_COMMON) {
            output.reserveZeros(name, alignment, symbols, line);
        } else {
            symbol.home = home;
            symbol.alignment = alignment;
        }
    }

    private void declareEach(Line line, Consumer<AssemblyOutput.Declaration> change) {
        do {
            change.accept(output.declare(line.name()));
        } while (line.accept(","));
    }

    private static String nameAndComma(Line line) {
        String name = line.name();
        line.expect(",");
        return name;
    }

    private static int symbolType(Line line) {
        if (line.accept("@function")) {
            return Elf.STT_FUNC;
        }
        line.expect("@object");
        return Elf.STT_OBJECT;
    }

    private boolean readData(String name, Line line, Expressions expressions) {
        Integer width = INTEGER_WIDTHS.get(name);
        if (width != null) {
            readList(line, () -> writeInteger(line, expressions, width));
            return true;
        }
        switch (name) {
            case ".ascii" -> readList(line, () -> output.contents(line).bytes(line.string()));
            case ".asciz", ".string" ->
                readList(line, () -> {
                    output.contents(line).bytes(line.string());
                    output.contents(line).u8(0);
                });
            case ".uleb128" -> readList(line, () -> output.contents(line).uleb128(expressions.number()));
            case ".sleb128" -> readList(line, () -> output.contents(line).sleb128(expressions.number()));
            case ".zero", ".space", ".skip" ->
                output.fill(expressions.number(), 1, line.accept(",") ? expressions.number() : 0, line);
            case ".fill" ->
                output.fill(
                        expressions.number(),
                        line.accept(",") ? expressions.number(0, Long.BYTES) : 1,
                        line.accept(",") ? Integer.toUnsignedLong((int) expressions.number()) : 0,
                        line);
            case ".p2align", ".p2alignl" ->
                align(1L << expressions.number(0, MAX_ALIGNMENT_BITS), name.endsWith("l"), line, expressions);
            case ".align", ".balign" -> align(expressions.number(1, 1 << MAX_ALIGNMENT_BITS), false, line, expressions);
            default -> {
                return false;
            }
        }
        return true;
    }

    private static void readList(Line line, Runnable element) {
        do {
            element.run();
        } while (line.accept(","));
    }

    private void writeInteger(Line line, Expressions expressions, int width) {
        int start = line.position();
        AssemblyValue value = expressions.value();
        String symbol = value.symbol();
        long upper = width == Long.BYTES ? 0 : value.number() >> (width * Byte.SIZE - 1);
        if (symbol == null && (upper < -1 || upper > 1)) {
            throw new SyntaxException(start, "the value does not fit in " + width + " bytes");
        }
        if (symbol != null) {
            requireResolvable(symbol, symbols, start);
            output.refer(0, relocation(value.suffix(), width, start), symbol, value.number());
        }
        output.fill(1, width, symbol == null ? value.number() : 0, line);
    }

    /** A linker can supply any symbol but a temporary one. */
    static void requireResolvable(String symbol, AssemblySymbols symbols, int position) {
        if (AssemblySymbols.isTemporary(symbol) && symbols.find(symbol) == null) {
            throw new SyntaxException(position, "a local label here is not defined");
        }
    }

    private static RelocationKind relocation(String suffix, int width, int position) {
        for (RelocationKind type : RelocationKind.values()) {
            if (RelocationSuffixes.of(type).equals(suffix)
                    && type.size() == width
                    && (type.isAbsolute() || !suffix.isEmpty())) {
                return type;
            }
        }
        throw new SyntaxException(position, "there is no such relocation of " + width + " bytes");
    }

    /** Code is padded with instructions that do nothing, unless the directive gives a filler. */
    private void align(long multiple, boolean fillsWords, Line line, Expressions expressions) {
        if (Long.bitCount(multiple) != 1) {
            throw line.error("an alignment must be a power of two");
        }
        boolean hasFiller = line.accept(",");
        long filler = hasFiller ? expressions.number() : output.isInCode() ? S_NOP : 0;
        int width = fillsWords || !hasFiller ? Integer.BYTES : 1;
        long gap = ByteWriter.alignUp(output.section().size(), multiple)
                - output.section().size();
        output.fill(gap % width, 1, 0, line);
        output.fill(gap / width, width, filler, line);
        output.section().align(multiple);
    }
}
