package dev.wavesmith.amdgpu.isa;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.wavesmith.amdgpu.isa.encoding.DecodedInstruction;
import dev.wavesmith.amdgpu.isa.encoding.Decoder;
import dev.wavesmith.amdgpu.isa.encoding.Encoder;
import dev.wavesmith.amdgpu.isa.encoding.LineAssembler;
import dev.wavesmith.amdgpu.isa.syntax.Line;
import dev.wavesmith.amdgpu.isa.syntax.Printer;
import dev.wavesmith.amdgpu.isa.syntax.Symbols;
import dev.wavesmith.testkit.Judges;
import dev.wavesmith.testkit.shell.ShellOutput;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Holds every row of the table, in every encoding, against {@code llvm-mc}: it must read what we print, print it back
 * the same, and give the bytes that we give. Our decoder must then find the same instruction in those bytes,
 * and our parser in that text.
 */
@SuppressWarnings("ByteBufferBackingArray") // Every buffer here is allocated here.
class InstructionTableTest {
    private static final String JUDGE = "llvm-mc-22";
    private static final int SAMPLES = Integer.getInteger("samples", 1);
    private static final Pattern ERROR = Pattern.compile("<stdin>:(\\d+):\\d+: (error: .*)");
    private static final HexFormat BYTES = HexFormat.ofDelimiter(",").withPrefix("0x");

    @ParameterizedTest
    @CsvSource({
        "gfx600,64",
        "gfx700,64",
        "gfx803,64",
        "gfx810,64",
        "gfx1011,32",
        "gfx1013,64",
        "gfx900,64",
        "gfx908,64",
        "gfx90a,64",
        "gfx942,64",
        "gfx950,64",
        "gfx1030,32",
        "gfx1030,64",
        "gfx1100,32",
        "gfx1150,64",
        "gfx1200,32"
    })
    void agreesWithTheAssembler(String gpu, int waveSize) {
        assumeTrue(Judges.has(JUDGE));
        Target target = Target.parse(gpu, "").withWaveSize(waveSize);
        List<GpuInstruction> instructions = samples(target);
        Printer printer = new Printer(target);
        Encoder encoder = new Encoder(target);
        Decoder decoder = new Decoder(target);
        LineAssembler assembler = new LineAssembler(target);
        List<String> lines = instructions.stream().map(printer::print).toList();
        List<String> answers = assemble(lines, target);

        List<String> differences = new ArrayList<>();
        int refused = 0;
        for (int i = 0; i < lines.size(); i++) {
            ByteBuffer code = bytes(encoder.encode(instructions.get(i)).words());
            String ours = lines.get(i) + " ; encoding: [" + BYTES.formatHex(code.array()) + "]";
            DecodedInstruction decoded = decoder.decode(code, 0);
            if (answers.get(i).startsWith("error")
                    && (target.has(Feature.AGPRS) || target.has(Feature.TEMPORAL_HINTS))) {
                // The encoder does not know all the operand restrictions of these GPUs.
                refused++;
            } else if (!ours.equals(answers.get(i))) {
                differences.add(ours + "\n    llvm-mc: " + answers.get(i));
            } else if (decoded == null
                    || !bytes(encoder.encode(decoded.instruction()).words()).equals(code)) {
                differences.add(ours + "\n    decoded: " + decoded);
            } else {
                assertEquals(code.limit(), decoded.size(), ours);
                assertEquals(
                        code,
                        bytes(encoder.encode(assembler.assemble(new Line(lines.get(i)), Symbols.NONE))
                                .words()),
                        ours);
                assertEquals(instructions.get(i).opcode(), decoded.instruction().opcode(), ours);
            }
        }
        assertTrue(differences.isEmpty(), () -> String.join("\n", differences));
        assertTrue(refused < lines.size() / 50, refused + " were refused");
    }

    private static List<GpuInstruction> samples(Target target) {
        RandomInstructions random = new RandomInstructions(target);
        List<GpuInstruction> instructions = new ArrayList<>();
        for (GpuOpcode opcode : GpuOpcode.values()) {
            for (Encoding encoding : Encoding.values()) {
                // The assembler reads v_nop_e64, but prints it without the suffix.
                boolean comparable =
                        encoding != Encoding.E64 || !opcode.operands().isEmpty();
                for (int i = 0; i < SAMPLES && comparable && opcode.hasEncoding(encoding, target); i++) {
                    GpuInstruction instruction = random.next(opcode, encoding);
                    assertNotNull(instruction, () -> opcode + " can never be encoded as " + encoding);
                    instructions.add(instruction);
                }
            }
        }
        return instructions;
    }

    /** For each line, the instruction with its encoding, or the error. */
    private static List<String> assemble(List<String> lines, Target target) {
        ShellOutput output = Judges.run(
                String.join("\n", lines).getBytes(UTF_8),
                JUDGE,
                "-triple=amdgcn",
                "-mcpu=" + target.gpu(),
                "-mattr=+wavefrontsize" + target.waveSize(),
                "-show-encoding");
        Map<Integer, String> errors = ERROR.matcher(output.errText())
                .results()
                .collect(Collectors.toMap(
                        match -> Integer.valueOf(match.group(1)), match -> match.group(2), (a, _) -> a));
        Iterator<String> assembled = output.outText()
                .lines()
                .filter(line -> line.contains("; encoding:"))
                .iterator();
        List<String> answers = new ArrayList<>();
        for (int line = 1; line <= lines.size(); line++) {
            answers.add(
                    errors.containsKey(line)
                            ? errors.get(line)
                            : assembled.next().strip().replaceAll("\\s+", " "));
        }
        return answers;
    }

    private static ByteBuffer bytes(int[] words) {
        ByteBuffer buffer = ByteBuffer.allocate(words.length * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        buffer.asIntBuffer().put(words);
        return buffer;
    }
}
