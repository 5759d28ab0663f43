package dev.wavesmith.amdgpu.emulator.semantics;

import dev.wavesmith.amdgpu.emulator.state.Wave;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.run.hsa.BufferDescriptor;
import dev.wavesmith.run.hsa.TexelFormat;
import dev.wavesmith.run.image.ChannelType;

/**
 * Buffer loads and stores that convert between a 32-bit register for each channel and the format in the descriptor. A
 * texel is in range or out of it as a whole.
 */
final class FormattedTransfers {
    private static final int FORMAT_WORD = 3;
    private static final int SELECT_BITS = 3;
    private static final int NUMBER_FORMAT_SHIFT = 12;
    private static final int NUMBER_FORMAT_MASK = 0x7;
    private static final int DATA_FORMAT_SHIFT = 15;
    private static final int DATA_FORMAT_MASK = 0xf;

    private static final int SELECT_ONE = 1;
    private static final int SELECT_FIRST_STORED = 4;

    private interface TexelTransfer {
        void run(int lane, TexelFormat format);
    }

    private final Addressing addressing;
    private final int resource;
    private final int channels;

    private FormattedTransfers(WaveOperands operands, Addressing addressing) {
        this.addressing = addressing;
        resource = operands.register(Slot.BASE);
        channels = Mnemonics.words(operands.opcode()).getLast().length();
    }

    static WaveAction load(WaveOperands operands, Addressing addressing) {
        FormattedTransfers transfers = of(operands, addressing);
        int result = operands.register(Slot.DST);
        return wave -> transfers.eachLane(wave, (lane, format) -> transfers.load(wave, lane, format, result));
    }

    static WaveAction store(WaveOperands operands, Addressing addressing) {
        FormattedTransfers transfers = of(operands, addressing);
        int data = operands.register(Slot.DATA);
        return wave -> transfers.eachLane(wave, (lane, format) -> transfers.store(wave, lane, format, data));
    }

    private static FormattedTransfers of(WaveOperands operands, Addressing addressing) {
        if (operands.target().has(Feature.UNIFIED_FORMATS)
                || operands.get(Field.TFE) != 0
                || operands.get(Field.LDS) != 0) {
            throw Semantics.unsupported();
        }
        return new FormattedTransfers(operands, addressing);
    }

    private void eachLane(Wave wave, TexelTransfer transfer) {
        if (wave.exec() == 0) {
            return;
        }
        TexelFormat format = format(wave);
        for (long lanes = wave.exec(); lanes != 0; lanes &= lanes - 1) {
            transfer.run(Long.numberOfTrailingZeros(lanes), format);
        }
    }

    private void load(Wave wave, int lane, TexelFormat format, int result) {
        ChannelType type = format.type();
        OperandPlace place = locate(wave, lane, format, false).checkLoad(format.size());
        for (int channel = 0; channel < channels; channel++) {
            int select = select(wave, channel);
            int stored = select - SELECT_FIRST_STORED;
            int value = select == SELECT_ONE ? type.one() : 0;
            if (stored >= 0 && stored < format.order().channels()) {
                value = type.decode(place.load(stored * type.size(), type.size()));
            }
            wave.vector(result + channel)[lane] = value;
        }
    }

    /** Each channel in memory takes the first register that a load would fill from it, or else zero. */
    private void store(Wave wave, int lane, TexelFormat format, int data) {
        ChannelType type = format.type();
        OperandPlace place = locate(wave, lane, format, true).checkStore(format.size());
        for (int stored = 0; stored < format.order().channels(); stored++) {
            int channel = 0;
            while (channel < channels && select(wave, channel) != SELECT_FIRST_STORED + stored) {
                channel++;
            }
            int value = channel < channels ? wave.vector(data + channel)[lane] : 0;
            place.store(stored * type.size(), type.size(), type.encode(value));
        }
    }

    private OperandPlace locate(Wave wave, int lane, TexelFormat format, boolean writes) {
        if (BufferDescriptor.of(wave.scalars(), resource).addsLane()) {
            throw Semantics.unsupported();
        }
        OperandPlace place = addressing.locate(wave, lane, format.size(), writes);
        return place.reach() < format.size() ? OperandPlace.NOWHERE : place;
    }

    private TexelFormat format(Wave wave) {
        int word = wave.scalars()[resource + FORMAT_WORD];
        return TexelFormat.of(
                word >> DATA_FORMAT_SHIFT & DATA_FORMAT_MASK, word >> NUMBER_FORMAT_SHIFT & NUMBER_FORMAT_MASK);
    }

    private int select(Wave wave, int channel) {
        return wave.scalars()[resource + FORMAT_WORD] >> (channel * SELECT_BITS) & ((1 << SELECT_BITS) - 1);
    }
}
