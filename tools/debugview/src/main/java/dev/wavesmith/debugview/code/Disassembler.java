package dev.wavesmith.debugview.code;

import dev.wavesmith.amdgpu.isa.GpuInstruction;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.encoding.DecodedInstruction;
import dev.wavesmith.amdgpu.isa.encoding.Decoder;
import dev.wavesmith.amdgpu.isa.syntax.Printer;
import dev.wavesmith.base.CompileException;
import dev.wavesmith.binary.MalformedBinaryException;
import dev.wavesmith.binary.elf.Elf;
import dev.wavesmith.binary.elf.ElfFile;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Reads code one instruction at a time. What is no instruction comes out as data, so it always makes progress. */
public final class Disassembler {
    /**
     * What lies at one place in the code.
     *
     * @param size in bytes
     * @param instruction null for data
     */
    public record Item(int size, String text, @Nullable GpuInstruction instruction) {}

    private final Decoder decoder;
    private final Printer printer;

    public Disassembler(Target target) {
        decoder = new Decoder(target);
        printer = new Printer(target);
    }

    /** The target that a file's header names, in its default wave size. */
    public static Target targetOf(ElfFile file) {
        if (file.target().machine() != Elf.EM_AMDGPU) {
            throw new MalformedBinaryException("the code is not for an AMD GPU, but for ELF machine "
                    + file.target().machine());
        }
        try {
            return Target.fromElfFlags(file.target().flags());
        } catch (CompileException unknown) {
            throw new MalformedBinaryException(unknown.diagnostic().message());
        }
    }

    /** The item at a byte offset, which lies before the limit of the little-endian buffer. */
    public Item read(ByteBuffer code, int offset) {
        DecodedInstruction decoded = decoder.decode(code, offset);
        if (decoded != null) {
            return new Item(decoded.size(), printer.print(decoded.instruction()), decoded.instruction());
        }
        if (code.limit() - offset >= Integer.BYTES) {
            return new Item(Integer.BYTES, ".long 0x" + HexFormat.of().toHexDigits(code.getInt(offset)), null);
        }
        return new Item(1, ".byte 0x" + HexFormat.of().toHexDigits(code.get(offset)), null);
    }
}
