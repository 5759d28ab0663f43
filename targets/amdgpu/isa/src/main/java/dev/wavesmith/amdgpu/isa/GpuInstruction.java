package dev.wavesmith.amdgpu.isa;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One instruction with physical registers: what the encoder and the printer take, and the decoder gives.
 *
 * @param operands one for each of {@link Operation#operands()}, whatever the encoding: VCC in a short form and a tied
 *     source are there too
 * @param second the other half of a VOPD pair, or null
 */
public record GpuInstruction(
        GpuOpcode opcode,
        Encoding encoding,
        List<GpuOperand> operands,
        Fields fields,
        @Nullable GpuInstruction second) {
    private static final int ALL_SOURCES = 0b111;

    public GpuInstruction(GpuOpcode opcode, Encoding encoding, List<GpuOperand> operands, Fields fields) {
        this(opcode, encoding, operands, fields, null);
    }

    public static GpuInstruction of(GpuOpcode opcode, Encoding encoding, GpuOperand... operands) {
        return new GpuInstruction(opcode, encoding, List.of(operands), Fields.NONE);
    }

    /** A scalar or memory instruction. */
    public static GpuInstruction of(GpuOpcode opcode, GpuOperand... operands) {
        return of(opcode, Encoding.PLAIN, operands);
    }

    /** Joins two instructions into a VOPD pair. */
    public static GpuInstruction dual(GpuInstruction x, GpuInstruction y) {
        return new GpuInstruction(x.opcode, Encoding.DUAL, x.operands, x.fields, y.withEncoding(Encoding.DUAL));
    }

    public GpuOperand operand(int index) {
        return operands.get(index);
    }

    /** The operand in {@code slot}, or {@link Off} if the opcode has none. */
    public GpuOperand operand(Slot slot) {
        int index = opcode.operandIndex(slot);
        return index < 0 ? Off.OFF : operands.get(index);
    }

    public int get(Field field) {
        return field == Field.OP_SEL_HI && !fields.has(field) ? usualHighHalves(opcode) : fields.get(field);
    }

    /** The value of {@link Field#OP_SEL_HI} when it is not set. */
    public static int usualHighHalves(GpuOpcode opcode) {
        return opcode.is(Flag.PACKED) ? ALL_SOURCES : 0;
    }

    public boolean isSet(Field field) {
        return get(field) != 0;
    }

    public GpuInstruction with(Field field, int value) {
        return new GpuInstruction(opcode, encoding, operands, fields.with(field, value), second);
    }

    public GpuInstruction withEncoding(Encoding other) {
        return new GpuInstruction(opcode, other, operands, fields, second);
    }
}
