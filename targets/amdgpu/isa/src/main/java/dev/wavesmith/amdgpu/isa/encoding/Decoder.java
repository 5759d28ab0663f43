package dev.wavesmith.amdgpu.isa.encoding;

import dev.wavesmith.amdgpu.isa.Encoding;
import dev.wavesmith.amdgpu.isa.Format;
import dev.wavesmith.amdgpu.isa.GpuInstruction;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.Variant;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * Turns bits into instructions. Bits that an opcode does not use are passed over, as the hardware passes over them.
 * Safe to share between threads.
 */
@SuppressWarnings("EnumOrdinal")
public final class Decoder {
    private static final int MAX_WORDS = 5;
    private static final int OPCODE_NUMBERS = 1024;

    private final Target target;
    private final RegisterCodes codes;
    private final Layouts layouts;
    private final @Nullable GpuOpcode[][] opcodes = new GpuOpcode[Format.values().length][OPCODE_NUMBERS];

    public Decoder(Target target) {
        this.target = target;
        this.codes = new RegisterCodes(target);
        this.layouts = Layouts.of(target);
        for (GpuOpcode opcode : GpuOpcode.values()) {
            Variant variant = opcode.variant(target.gpu());
            if (variant == null) {
                continue;
            }
            opcodes[variant.format().ordinal()][variant.number()] = opcode;
            if (variant.has(Encoding.DUAL)) {
                opcodes[Format.VOPD_X.ordinal()][variant.dualNumber()] = opcode;
                opcodes[Format.VOPD_Y.ordinal()][variant.dualNumber()] = opcode;
            }
        }
    }

    /**
     * The instruction at a byte offset, or null if there is none or it runs past the buffer's limit. The buffer's
     * position and byte order do not matter.
     */
    public @Nullable DecodedInstruction decode(ByteBuffer code, int offset) {
        int[] words = new int[MAX_WORDS + 1];
        int available = Math.min((code.limit() - offset) / Integer.BYTES, MAX_WORDS);
        for (int i = 0; i < available; i++) {
            int word = code.getInt(offset + i * Integer.BYTES);
            words[i] = code.order() == ByteOrder.LITTLE_ENDIAN ? word : Integer.reverseBytes(word);
        }
        for (Layout layout : layouts.all()) {
            if (layout.format() != Format.VOPD_Y && layout.matches(words)) {
                DecodedInstruction decoded =
                        layout.format() == Format.VOPD_X ? decodePair(layout, words) : decode(layout, words);
                if (decoded != null) {
                    return decoded.size() <= available * Integer.BYTES ? decoded : null;
                }
            }
        }
        return null;
    }

    private @Nullable DecodedInstruction decode(Layout layout, int[] words) {
        int number = layout.get(EncodingSelector.OP).read(words) - layout.firstNumber();
        GpuOpcode opcode = number < 0 ? null : opcodes[layout.format().ordinal()][number];
        Variant variant = opcode == null ? null : opcode.variant(target.gpu());
        if (opcode == null || variant == null || !variant.has(layout.encoding())) {
            return null;
        }
        return new InstructionReader(target, codes, layout, opcode, words).read(variant);
    }

    private @Nullable DecodedInstruction decodePair(Layout layout, int[] words) {
        DecodedInstruction x = decode(layout, words);
        DecodedInstruction y = decode(layouts.get(Format.VOPD_Y, Encoding.DUAL), words);
        if (x == null || y == null) {
            return null;
        }
        return new DecodedInstruction(
                GpuInstruction.dual(x.instruction(), y.instruction()), Math.max(x.size(), y.size()));
    }
}
