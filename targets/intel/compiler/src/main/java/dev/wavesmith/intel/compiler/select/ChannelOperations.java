package dev.wavesmith.intel.compiler.select;

import dev.wavesmith.intel.compiler.mir.KernelInstruction;
import dev.wavesmith.intel.isa.ConditionModifier;
import dev.wavesmith.intel.isa.DataType;
import dev.wavesmith.intel.isa.XeGpu;
import dev.wavesmith.intel.isa.XeOpcode;
import dev.wavesmith.intel.isa.XeOperand;
import org.jspecify.annotations.Nullable;

/** What channels ask of each other. */
final class ChannelOperations {
    private static final long ZERO_TO_SEVEN = 0x76543210L;

    private final RegionBuilder b;
    private final Conditions conditions;
    private @Nullable XeOperand numbers;

    ChannelOperations(RegionBuilder b, Conditions conditions) {
        this.b = b;
        this.conditions = conditions;
    }

    /** Each channel's own number, as a word. */
    XeOperand number() {
        if (numbers == null) {
            numbers = b.atStart(this::count);
        }
        return numbers;
    }

    private XeOperand count() {
        XeOperand words = b.payload(XeGpu.REGISTER_BYTES, DataType.UW, false);
        b.add(KernelInstruction.unmasked(
                XeOpcode.MOV, Byte.SIZE, words, XeOperand.immediate(DataType.V, ZERO_TO_SEVEN)));
        for (int done = Byte.SIZE; done < b.channels; done *= 2) {
            b.add(KernelInstruction.unmasked(
                    XeOpcode.ADD, done, words.plus(done * Short.BYTES), words, XeOperand.immediate(DataType.UW, done)));
        }
        return words;
    }

    /** A comparison leaves the bits of the channels that do not run. */
    XeOperand ballot(XeOperand word) {
        XeOperand bits = b.compute(XeOpcode.AND, DataType.D, word, RegionBuilder.number(1));
        int flag = conditions.newFlag();
        b.emit(XeOpcode.MOV, Conditions.register(flag), XeOperand.immediate(DataType.UD, 0));
        b.emit(XeOpcode.CMP, XeOperand.NULL.as(DataType.D), bits, RegionBuilder.number(0))
                .setting(ConditionModifier.NE, flag)
                .setKeepsFlagBits(true);
        return b.copy(Conditions.register(flag));
    }

    /** The value of a channel that all ask for. */
    XeOperand broadcast(XeOperand value, XeOperand channel) {
        if (channel.isScalar()) {
            return shuffle(value, channel);
        }
        XeOperand first = b.compute(XeOpcode.FBL, DataType.UD, ballot(RegionBuilder.number(1)));
        return shuffle(value, shuffle(channel, first));
    }

    XeOperand shuffle(XeOperand value, XeOperand channel) {
        if (value.isScalar()) {
            return value;
        }
        XeOperand table = b.spread(value);
        if (channel.isImmediate()) {
            return b.copy(table.plus(table.distance((int) channel.bits() & (b.channels - 1)))
                    .withStride(0));
        }
        XeOperand bounded =
                b.compute(XeOpcode.AND, DataType.D, channel.as(DataType.D), RegionBuilder.number(b.channels - 1));
        XeOperand offset = b.compute(XeOpcode.SHL, DataType.D, bounded, RegionBuilder.number(2));
        XeOperand result = b.register(DataType.D, offset.isScalar());
        b.emit(XeOpcode.MOV, result, offset).setTable(KernelInstruction.table(table, b.channels * Integer.BYTES));
        return result;
    }
}
