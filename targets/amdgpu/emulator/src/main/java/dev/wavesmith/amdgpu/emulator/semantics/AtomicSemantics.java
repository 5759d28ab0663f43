package dev.wavesmith.amdgpu.emulator.semantics;

import dev.wavesmith.amdgpu.emulator.state.Wave;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.run.arithmetic.FloatFormat;
import dev.wavesmith.run.arithmetic.FloatFunctions;
import dev.wavesmith.run.arithmetic.ShortFloats;
import java.util.List;
import java.util.function.LongBinaryOperator;

/** Read-modify-write operations, the same for every kind of memory. Lanes take their turns in order. */
final class AtomicSemantics {
    /** The new contents, from the old ones and up to two operands. */
    @FunctionalInterface
    private interface Update {
        long apply(long old, long first, long second);
    }

    private AtomicSemantics() {}

    static WaveAction of(WaveOperands operands, Addressing addressing) {
        List<String> words = Mnemonics.words(operands.opcode());
        if (words.contains("SRC2") || words.contains("GS") || words.contains("2ADDR")) {
            throw Semantics.unsupported();
        }
        String name = words.contains("CLAMP") ? "CSUB" : words.get(words.contains("ATOMIC") ? 2 : 1);
        String type = name.equals("PK") ? "B32" : Mnemonics.typeIn(words);
        int width = Mnemonics.bitsOf(type);
        Update update;
        if (name.equals("PK")) {
            update = packedSum(words.getLast().equals("BF16"));
        } else {
            update = type.startsWith("F") ? ofFloats(name, WaveOperands.format(width)) : ofIntegers(name, type, width);
        }
        int size = width / Byte.SIZE;
        int first = operands.register(Slot.DATA);
        int second = name.equals("CMPSWAP") ? first + size / Integer.BYTES : operands.register(Slot.DATA1);
        int result = operands.register(Slot.DST);
        return wave -> {
            for (long lanes = wave.exec(); lanes != 0; lanes &= lanes - 1) {
                int lane = Long.numberOfTrailingZeros(lanes);
                long a = read(wave, first, size, lane);
                long b = second < 0 ? 0 : read(wave, second, size, lane);
                OperandPlace place = addressing
                        .locate(wave, lane, size, true)
                        .checkStore(size)
                        .checkAlignment(size);
                long old = place.update(size, contents -> update.apply(contents, a, b));
                for (int dword = 0; result >= 0 && dword < size / Integer.BYTES; dword++) {
                    wave.vector(result + dword)[lane] = (int) (old >>> (Integer.SIZE * dword));
                }
            }
        };
    }

    private static long read(Wave wave, int vgpr, int size, int lane) {
        long low = Integer.toUnsignedLong(wave.vector(vgpr)[lane]);
        return size == Integer.BYTES ? low : low | (long) wave.vector(vgpr + 1)[lane] << Integer.SIZE;
    }

    private static Update ofIntegers(String name, String type, int width) {
        long bias = type.startsWith("I") ? 1L << (width - 1) : 0; // Flipping the sign bit makes the order unsigned.
        return switch (name) {
            case "SWAP", "STOREXCHG" -> (_, a, _) -> a;
            case "CMPSWAP", "CMPSTORE" -> (old, value, expected) -> old == expected ? value : old;
            case "CMPST" -> (old, expected, value) -> old == expected ? value : old;
            case "ADD" -> (old, a, _) -> old + a;
            case "SUB" -> (old, a, _) -> old - a;
            case "RSUB" -> (old, a, _) -> a - old;
            case "CSUB" -> (old, a, _) -> isBelow(old, a) ? 0 : old - a;
            case "COND" -> (old, a, _) -> isBelow(old, a) ? old : old - a;
            case "INC" -> (old, a, _) -> isBelow(old, a) ? old + 1 : 0;
            case "DEC" -> (old, a, _) -> old == 0 || isBelow(a, old) ? a : old - 1;
            case "WRAP" -> (old, a, b) -> isBelow(old, a) ? old + b : old - a;
            case "MIN" -> (old, a, _) -> isBelow(a ^ bias, old ^ bias) ? a : old;
            case "MAX" -> (old, a, _) -> isBelow(old ^ bias, a ^ bias) ? a : old;
            case "AND" -> (old, a, _) -> old & a;
            case "OR" -> (old, a, _) -> old | a;
            case "XOR" -> (old, a, _) -> old ^ a;
            case "MSKOR" -> (old, a, b) -> (old & ~a) | b;
            default -> throw Semantics.unsupported();
        };
    }

    private static Update packedSum(boolean isBrain) {
        LongBinaryOperator sum = isBrain
                ? (a, b) -> ShortFloats.toBrain(ShortFloats.fromBrain((int) a) + ShortFloats.fromBrain((int) b))
                : (a, b) -> FloatFormat.HALF.bitsOf(FloatFormat.HALF.valueOf(a) + FloatFormat.HALF.valueOf(b));
        return (old, a, _) -> ConversionSemantics.halves(
                sum.applyAsLong(old, a), sum.applyAsLong(old >>> Short.SIZE, a >>> Short.SIZE));
    }

    private static boolean isBelow(long a, long b) {
        return Long.compareUnsigned(a, b) < 0;
    }

    private static Update ofFloats(String name, FloatFormat f) {
        return switch (name) {
            case "CMPSWAP", "CMPSTORE" -> (old, value, expected) -> f.valueOf(old) == f.valueOf(expected) ? value : old;
            case "CMPST" -> (old, expected, value) -> f.valueOf(old) == f.valueOf(expected) ? value : old;
            case "ADD" -> (old, a, _) -> f.bitsOf(f.valueOf(old) + f.valueOf(a));
            case "MIN" -> (old, a, _) -> f.bitsOf(FloatFunctions.minimumNumber(f.valueOf(old), f.valueOf(a)));
            case "MAX" -> (old, a, _) -> f.bitsOf(FloatFunctions.maximumNumber(f.valueOf(old), f.valueOf(a)));
            default -> throw Semantics.unsupported();
        };
    }
}
