package dev.wavesmith.amdgpu.isa.encoding;

import dev.wavesmith.amdgpu.isa.GpuInstruction;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.syntax.Line;
import dev.wavesmith.amdgpu.isa.syntax.Parser;
import dev.wavesmith.amdgpu.isa.syntax.Symbols;
import dev.wavesmith.amdgpu.isa.syntax.SyntaxException;

/** Turns a line of assembly into an instruction that can be encoded, in its shortest form. Safe to share between threads. */
public final class LineAssembler {
    private final Parser parser;
    private final Encoder encoder;

    public LineAssembler(Target target) {
        parser = new Parser(target);
        encoder = new Encoder(target);
    }

    /**
     * Reads the instruction that the line has reached.
     *
     * @throws SyntaxException if the rest of the line is no instruction of the target
     */
    public GpuInstruction assemble(Line line, Symbols symbols) {
        int start = line.position();
        String reason = "";
        GpuInstruction blamed = null;
        for (GpuInstruction reading : parser.readings(line, symbols)) {
            String refusal = encoder.refusal(reading);
            if (refusal == null) {
                return reading;
            }
            // The most general encoding has the fewest reasons of its own to refuse.
            if (blamed == null
                    || (reading.encoding().isLong() && !blamed.encoding().isLong())) {
                blamed = reading;
                reason = refusal;
            }
        }
        throw new SyntaxException(start, "invalid instruction: " + reason);
    }
}
