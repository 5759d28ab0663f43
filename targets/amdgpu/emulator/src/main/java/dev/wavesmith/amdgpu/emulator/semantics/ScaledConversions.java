package dev.wavesmith.amdgpu.emulator.semantics;

import dev.wavesmith.amdgpu.emulator.state.Wave;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Slot;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@code v_cvt_scalef32_*}: one, two or 32 elements are multiplied by a scale on their way to a wider format, or divided
 * by it on their way to a narrower one. Only the exponent of the scale counts. Where the elements fill less than a
 * register, the two low bits of OP_SEL say which part is read, and the two high ones which part is written.
 */
final class ScaledConversions {
    private static final int BLOCK = 32;
    private static final int EXPONENT_SHIFT = 23;

    private final WaveOperands operands;
    private final NarrowFormat from;
    private final NarrowFormat to;
    private final int count;

    /** Over how many sources the elements alternate. */
    private final int ways;

    private ScaledConversions(WaveOperands operands, List<String> words) {
        this.operands = operands;
        from = NarrowFormat.valueOf(words.getLast());
        to = NarrowFormat.valueOf(words.get(words.size() - 2));
        count = words.contains("PK") ? 2 : words.contains("PK32") || words.contains("2XPK16") ? BLOCK : 1;
        ways = operands.sourceCount() - 1;
    }

    static @Nullable WaveAction of(WaveOperands operands) {
        List<String> words = Mnemonics.words(operands.opcode());
        if (!words.contains("SCALEF32")) {
            return null;
        }
        // No guide says which bits of the seed a stochastic rounding adds.
        if (words.contains("SR")) {
            throw Semantics.unsupported();
        }
        return new ScaledConversions(operands, words).action();
    }

    private WaveAction action() {
        VectorSource scale = operands.source(ways);
        List<VectorSource> dwords = count == BLOCK ? List.of() : List.of(operands.source(0), operands.source(ways - 1));
        int result = operands.register(Slot.DST);
        int firstWritten = firstWritten();
        return wave -> {
            long[] scales = scale.unsigned(wave);
            long[][] sources =
                    dwords.stream().map(dword -> dword.unsigned(wave)).toArray(long[][]::new);
            double[] elements = new double[count];
            for (long lanes = wave.exec(); lanes != 0; lanes &= lanes - 1) {
                int lane = Long.numberOfTrailingZeros(lanes);
                double factor = NarrowFormat.scale((int) scales[lane] >>> EXPONENT_SHIFT);
                for (int index = 0; index < count; index++) {
                    elements[index] = element(wave, sources, lane, index);
                }
                for (int index = 0; index < count; index++) {
                    double value = to.bits() > from.bits() ? elements[index] * factor : elements[index] / factor;
                    to.write(
                            wave,
                            result,
                            lane,
                            firstWritten + index,
                            to.encode(value, wave.mode().saturates()));
                }
            }
        };
    }

    private double element(Wave wave, long[][] sources, int lane, int index) {
        if (count == BLOCK) {
            return from.read(wave, operands.register(index % ways == 0 ? Slot.SRC0 : Slot.SRC1), lane, index / ways);
        }
        int part = from.bits() <= Byte.SIZE ? operands.get(Field.OP_SEL) % (Integer.SIZE / count / from.bits()) : 0;
        return from.decode(sources[index % ways][lane] >>> (from.bits() * (part * count + index / ways)));
    }

    private int firstWritten() {
        int selector = operands.get(Field.OP_SEL);
        return count
                * switch (count * to.bits()) {
                    case Byte.SIZE -> selector >> 2;
                    case Short.SIZE -> selector >> WaveOperands.RESULT_BIT;
                    default -> 0;
                };
    }
}
