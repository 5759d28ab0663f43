package dev.wavesmith.amdgpu.compiler.assembler;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.amdgpu.isa.GpuInstruction;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.encoding.EncodedInstruction;
import dev.wavesmith.amdgpu.isa.encoding.Encoder;
import dev.wavesmith.amdgpu.isa.encoding.LineAssembler;
import dev.wavesmith.amdgpu.isa.syntax.Line;
import dev.wavesmith.amdgpu.isa.syntax.SyntaxException;
import dev.wavesmith.base.CompileException;
import dev.wavesmith.base.SourceFile;
import dev.wavesmith.base.input.FileKind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** What stays the same from pass to pass: the lines, the target, and the instructions that name no symbol. */
final class AssemblyInput {
    /** Strings and line comments are matched too, since they may hold what looks like a block comment. */
    private static final Pattern COMMENT_OR_STRING =
            Pattern.compile("\"(?:[^\"\\\\\\n]++|\\\\.)*+\"|(?:;|//).*|/\\*(?s:.*?)(?:\\*/|\\z)");

    private final SourceFile source;
    private final String triple;
    private final Target target;
    private final LineAssembler assembler;
    private final Encoder encoder;
    private final List<String> lines;
    private final Map<String, GpuInstruction> settled = new HashMap<>();

    AssemblyInput(SourceFile source, String triple, Target target, LineAssembler assembler, Encoder encoder) {
        this.source = source;
        this.triple = triple;
        this.target = target;
        this.assembler = assembler;
        this.encoder = encoder;
        this.lines = linesOf(FileKind.text(source.bytes()));
    }

    static List<String> linesOf(String text) {
        // A carriage return alone may be part of a name, unless it is how the file ends its lines.
        String unix = text.contains("\n") ? text.replace("\r\n", "\n") : text.replace('\r', '\n');
        return List.of(withoutBlockComments(unix).split("\n", -1));
    }

    private static String withoutBlockComments(String text) {
        StringBuilder blanked = new StringBuilder(text);
        COMMENT_OR_STRING
                .matcher(text)
                .results()
                .filter(match -> text.startsWith("/*", match.start()) && text.startsWith("*/", match.end() - 2))
                .forEach(comment -> blanked.replace(
                        comment.start(), comment.end(), comment.group().replaceAll("[^\n]", " ")));
        return blanked.toString();
    }

    List<String> lines() {
        return lines;
    }

    String triple() {
        return triple;
    }

    Target target() {
        return target;
    }

    GpuInstruction instruction(String text, Line line, AssemblySymbols symbols) {
        GpuInstruction instruction = settled.get(text);
        if (instruction == null) {
            int lookups = symbols.lookups();
            instruction = assembler.assemble(line, symbols);
            if (symbols.lookups() == lookups) {
                settled.put(text, instruction);
            }
        }
        return instruction;
    }

    EncodedInstruction encode(GpuInstruction instruction) {
        return encoder.encode(instruction);
    }

    CompileException error(int lineNumber, SyntaxException error) {
        byte[] bytes = source.bytes();
        int offset = 0;
        for (int line = 0; line < lineNumber && offset < bytes.length; offset++) {
            line += bytes[offset] == '\n' ? 1 : 0;
        }
        String text = lines.get(lineNumber);
        offset += text.substring(0, Math.min(error.position(), text.length())).getBytes(UTF_8).length;
        return FileKind.ASSEMBLY.explain(
                source, new CompileException(source.position(Math.min(offset, bytes.length)), error.getMessage()));
    }
}
