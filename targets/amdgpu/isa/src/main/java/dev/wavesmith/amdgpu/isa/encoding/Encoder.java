package dev.wavesmith.amdgpu.isa.encoding;

import dev.wavesmith.amdgpu.isa.GpuInstruction;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.syntax.Printer;
import org.jspecify.annotations.Nullable;

/**
 * Turns instructions into bits. It never rounds, drops or reinterprets anything: an operand or field that the bits
 * cannot hold, or that the hardware cannot fetch, is refused. Safe to share between threads.
 */
public final class Encoder {
    private final Target target;
    private final RegisterCodes codes;
    private final Layouts layouts;

    public Encoder(Target target) {
        this.target = target;
        this.codes = new RegisterCodes(target);
        this.layouts = Layouts.of(target);
    }

    /**
     * Gives an instruction its bits.
     *
     * @throws EncodingException if the target has no such instruction
     */
    public EncodedInstruction encode(GpuInstruction instruction) {
        try {
            InstructionWriter writer = newWriter();
            Fixup fixup = writer.write(instruction);
            return new EncodedInstruction(writer.copyOfWords(), fixup);
        } catch (EncodingException reason) {
            throw new EncodingException("'" + describe(instruction) + "' for " + target.gpu(), reason);
        }
    }

    /** For many instructions, of which nothing is kept but their words. */
    public InstructionWriter newWriter() {
        return new InstructionWriter(target, codes, layouts);
    }

    public boolean canEncode(GpuInstruction instruction) {
        return refusal(instruction) == null;
    }

    /** Why the instruction cannot be encoded; null if it can. */
    @Nullable
    String refusal(GpuInstruction instruction) {
        try {
            newWriter().write(instruction);
            return null;
        } catch (EncodingException reason) {
            return reason.getMessage();
        }
    }

    private String describe(GpuInstruction instruction) {
        boolean printable = instruction.opcode().existsOn(target)
                && instruction.operands().size()
                        == instruction.opcode().operands().size();
        return printable ? new Printer(target).print(instruction) : instruction.opcode() + " " + instruction.operands();
    }
}
