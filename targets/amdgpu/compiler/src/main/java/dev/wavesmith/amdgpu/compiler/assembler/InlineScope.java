package dev.wavesmith.amdgpu.compiler.assembler;

import dev.wavesmith.amdgpu.isa.GpuInstruction;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.encoding.DecodedInstruction;
import dev.wavesmith.amdgpu.isa.encoding.Decoder;
import dev.wavesmith.amdgpu.isa.syntax.AssemblyValue;
import dev.wavesmith.amdgpu.isa.syntax.Expressions;
import dev.wavesmith.amdgpu.isa.syntax.Line;
import dev.wavesmith.amdgpu.isa.syntax.Symbols;
import dev.wavesmith.amdgpu.isa.syntax.SyntaxException;
import dev.wavesmith.binary.ByteWriter;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * The macros and variables that the inline assembly of one function can use: those of the module's assembly, and those
 * of its own earlier statements.
 */
public final class InlineScope {
    /** Alignment is only a hint in code, and one that later passes would spoil. */
    private static final Set<String> ALIGNMENTS = Set.of(".p2align", ".p2alignl", ".align", ".balign");

    private static final Set<String> WORDS = Set.of(".long", ".int", ".4byte");

    private final Target target;
    private final AssemblySymbols symbols;
    private final Macros macros;

    /** Errors in the module's assembly are left for the assembler to report. */
    public InlineScope(Target target, String moduleAssembly) {
        this.target = target;
        symbols = new AssemblySymbols(target, null, () -> new AssemblySymbols.Definition(".text", 0, false));
        macros = new Macros(symbols);
        for (String text : AssemblyInput.linesOf(moduleAssembly)) {
            try {
                macros.read(text, statement -> acceptAssignment(new Line(statement)));
            } catch (SyntaxException _) {
                // A variable that depends on a label has no value here.
            }
        }
    }

    /** Labels are left to the caller, so they keep the names that they have in the text. */
    public Symbols symbols() {
        return name -> symbols.find(name) == null ? AssemblyValue.addressOf(name) : symbols.valueOf(name);
    }

    /** Hands on the lines that one stands for, less those that only define macros and variables. */
    public void read(String text, Consumer<Line> statements) {
        macros.read(text, statement -> {
            if (!acceptAssignment(new Line(statement))) {
                statements.accept(new Line(statement));
            }
        });
    }

    /** Reports a macro or a conditional that a statement has left open. */
    public void finishStatement() {
        macros.finish();
    }

    private boolean acceptAssignment(Line line) {
        boolean isDirective = line.acceptWord(".set") || line.acceptWord(".equ");
        int start = line.position();
        String name = line.peekWord();
        if (name.isEmpty() || !line.accept(name) || !line.accept(isDirective ? "," : "=")) {
            return false;
        }
        symbols.assign(name, new Expressions(line, symbols).value(), start);
        line.expectEnd();
        return true;
    }

    /** The instructions of a directive that spells them out as words. */
    public List<GpuInstruction> readDirective(Line line) {
        int start = line.position();
        String name = line.word("a directive");
        if (ALIGNMENTS.contains(name)) {
            return List.of();
        }
        if (!WORDS.contains(name)) {
            throw new SyntaxException(
                    start, "the directive '" + name + "' cannot stand among a function's instructions");
        }
        ByteWriter words = new ByteWriter();
        do {
            words.u32(new Expressions(line, symbols).number());
        } while (line.accept(","));
        line.expectEnd();
        return decode(ByteBuffer.wrap(words.toByteArray()).order(ByteOrder.LITTLE_ENDIAN), start);
    }

    private List<GpuInstruction> decode(ByteBuffer code, int position) {
        Decoder decoder = new Decoder(target);
        List<GpuInstruction> instructions = new ArrayList<>();
        for (int offset = 0; offset < code.limit(); ) {
            DecodedInstruction decoded = decoder.decode(code, offset);
            if (decoded == null) {
                throw new SyntaxException(
                        position, "the words of one directive must be whole instructions of " + target.gpu());
            }
            instructions.add(decoded.instruction());
            offset += decoded.size();
        }
        return instructions;
    }
}
