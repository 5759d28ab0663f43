package dev.wavesmith.amdgpu.emulator.semantics;

import dev.wavesmith.amdgpu.emulator.state.Wave;
import java.util.List;

/** Scalar and vector comparisons. Their names all end in a condition and a type, as in {@code V_CMPX_NGE_F32}. */
final class ComparisonSemantics {
    private static final int LESS = 1;
    private static final int EQUAL = 2;
    private static final int GREATER = 4;
    private static final int UNORDERED = 8;

    /** A condition is the set of outcomes for which it holds. */
    private enum Condition {
        F(0),
        LT(LESS),
        EQ(EQUAL),
        LE(LESS | EQUAL),
        GT(GREATER),
        LG(LESS | GREATER),
        NE(LESS | GREATER),
        GE(GREATER | EQUAL),
        O(~UNORDERED),
        U(UNORDERED),
        NGE(~(GREATER | EQUAL)),
        NLG(~(LESS | GREATER)),
        NGT(~GREATER),
        NLE(~(LESS | EQUAL)),
        NEQ(~EQUAL),
        NLT(~LESS),
        T(~0),
        TRU(~0);

        private final int outcomes;

        Condition(int outcomes) {
            this.outcomes = outcomes;
        }

        boolean holds(long a, long b) {
            return (outcomes & (a < b ? LESS : a == b ? EQUAL : GREATER)) != 0;
        }

        boolean holdsUnsigned(long a, long b) {
            return holds(a + Long.MIN_VALUE, b + Long.MIN_VALUE);
        }

        boolean holdsForNumbers(double a, double b) {
            return (outcomes & (a < b ? LESS : a == b ? EQUAL : a > b ? GREATER : UNORDERED)) != 0;
        }
    }

    @FunctionalInterface
    private interface LaneTest {
        long passingLanes(Wave wave);
    }

    private ComparisonSemantics() {}

    static WaveAction scalar(WaveOperands operands) {
        List<String> words = Mnemonics.words(operands.opcode());
        Condition condition = Condition.valueOf(words.get(2));
        ScalarSource a = operands.scalar(0);
        ScalarSource b = operands.scalar(1);
        return switch (words.getLast().charAt(0)) {
            case 'F' -> wave -> wave.setScc(condition.holdsForNumbers(a.number(wave), b.number(wave)));
            case 'I' -> wave -> wave.setScc(condition.holds(a.signed(wave), b.signed(wave)));
            default -> wave -> wave.setScc(condition.holdsUnsigned(a.unsigned(wave), b.unsigned(wave)));
        };
    }

    static WaveAction vector(WaveOperands operands) {
        List<String> words = Mnemonics.words(operands.opcode());
        VectorSource first = operands.source(0);
        VectorSource second = operands.source(1);
        char type = words.getLast().charAt(0);
        LaneTest test;
        if (words.get(2).equals("CLASS")) {
            test = classes(first, second);
        } else {
            Condition condition = Condition.valueOf(words.get(2));
            test = type == 'F' ? numbers(condition, first, second) : integers(condition, type == 'I', first, second);
        }
        ScalarResult result = operands.scalarResult(0);
        ScalarResult exec =
                new ScalarResult(operands.target().exec(), operands.target().waveSize());
        boolean writesExec = words.get(1).endsWith("X");
        return wave -> {
            long lanes = test.passingLanes(wave) & wave.enabledLanes();
            result.write(wave, lanes);
            if (writesExec) {
                exec.write(wave, lanes);
            }
        };
    }

    private static LaneTest integers(Condition condition, boolean signed, VectorSource first, VectorSource second) {
        long bias = signed ? 0 : Long.MIN_VALUE;
        return wave -> {
            long[] a = signed ? first.signed(wave) : first.unsigned(wave);
            long[] b = signed ? second.signed(wave) : second.unsigned(wave);
            long lanes = 0;
            for (int lane = 0, limit = wave.laneLimit(); lane < limit; lane++) {
                lanes |= condition.holds(a[lane] + bias, b[lane] + bias) ? 1L << lane : 0;
            }
            return lanes;
        };
    }

    private static LaneTest numbers(Condition condition, VectorSource first, VectorSource second) {
        return wave -> {
            double[] a = first.numbers(wave);
            double[] b = second.numbers(wave);
            long lanes = 0;
            for (int lane = 0, limit = wave.laneLimit(); lane < limit; lane++) {
                lanes |= condition.holdsForNumbers(a[lane], b[lane]) ? 1L << lane : 0;
            }
            return lanes;
        };
    }

    private static LaneTest classes(VectorSource value, VectorSource classes) {
        return wave -> {
            long[] a = value.unsigned(wave);
            long[] b = classes.unsigned(wave);
            long lanes = 0;
            for (int lane = 0, limit = wave.laneLimit(); lane < limit; lane++) {
                lanes |= (value.format().classOf(a[lane]) & b[lane]) != 0 ? 1L << lane : 0;
            }
            return lanes;
        };
    }
}
