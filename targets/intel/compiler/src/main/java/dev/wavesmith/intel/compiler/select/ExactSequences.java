package dev.wavesmith.intel.compiler.select;

import static java.util.Objects.requireNonNull;

import dev.wavesmith.intel.compiler.mir.KernelInstruction;
import dev.wavesmith.intel.isa.ConditionModifier;
import dev.wavesmith.intel.isa.DataType;
import dev.wavesmith.intel.isa.Subfunction;
import dev.wavesmith.intel.isa.XeGpu;
import dev.wavesmith.intel.isa.XeOpcode;
import dev.wavesmith.intel.isa.XeOperand;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Correctly rounded division and square root, by the hardware's steps: an estimate, and Newton's iteration in
 * multiply-adds whose exponents cannot overflow. The first step sets the flag of the channels that need no more.
 */
final class ExactSequences {
    // Letters name what is given: operands a and b, the constants z = 0, h = 1/2, o = 1 and t = 3/2, and the result r.
    // A step is destination, addend, factor, factor. A digit after a letter names the register that extends its
    // exponent.
    private static final List<List<Term>> SINGLE_QUOTIENT = steps("""
        q1 z a r0; e2 o -b r0; y3 r0 e2 r0; s4 a -b q1; q5 q1 s4 y3; s6 a -b q5; r q5 s6 y3""");
    private static final List<List<Term>> DOUBLE_QUOTIENT = steps("""
        q1 z a r0; e2 o -b r0; s3 a -b q1; y4 r0 e2 r0; f5 o -b y4; r6 r0 e2 y4; q7 q1 s3 y4; y0 y4 r6 f5;
        s1 a -b q7; r q7 s1 y0""");
    private static final List<List<Term>> SINGLE_ROOT = steps("""
        y1 z h r0; s2 z a r0; e3 h -s2 y1; y4 y1 e3 y1; r5 s2 e3 s2; e6 a -r5 r5; r r5 y4 e6""");
    private static final List<List<Term>> DOUBLE_ROOT = steps("""
        y1 z h r0; s2 z a r0; e3 h -s2 y1; f5 o t e3; r6 z e3 s2; e7 z e3 y1; r6 s2 f5 r6; f5 y1 f5 e7;
        y1 a -r6 r6; r r6 y1 f5""");

    private static final Map<Character, Double> CONSTANTS = Map.of('z', 0.0, 'h', 0.5, 'o', 1.0, 't', 1.5);
    private static final int NO_EXPONENT = 8;

    private record Term(char name, int exponent, boolean negated) {}

    private final RegionBuilder b;
    private final Conditions conditions;

    ExactSequences(RegionBuilder b, Conditions conditions) {
        this.b = b;
        this.conditions = conditions;
    }

    private static List<List<Term>> steps(String text) {
        return Arrays.stream(text.split(";\\s+", -1))
                .map(step -> Arrays.stream(step.split(" ", -1))
                        .map(ExactSequences::term)
                        .toList())
                .toList();
    }

    private static Term term(String word) {
        String name = word.replace("-", "");
        return new Term(name.charAt(0), name.length() > 1 ? name.charAt(1) - '0' : NO_EXPONENT, word.startsWith("-"));
    }

    XeOperand divide(XeOperand dividend, XeOperand divisor) {
        return run(
                Subfunction.INVM, dividend.type() == DataType.F ? SINGLE_QUOTIENT : DOUBLE_QUOTIENT, dividend, divisor);
    }

    XeOperand root(XeOperand radicand) {
        return run(Subfunction.RSQTM, radicand.type() == DataType.F ? SINGLE_ROOT : DOUBLE_ROOT, radicand);
    }

    /** The steps take whole registers, so a uniform value is computed in 16 channels, whether they run or not. */
    private XeOperand run(Subfunction first, List<List<Term>> steps, XeOperand... operands) {
        DataType type = operands[0].type();
        boolean isUniform = RegionBuilder.areScalar(operands);
        Map<Character, XeOperand> given = new HashMap<>();
        for (int index = 0; index < operands.length; index++) {
            given.put((char) ('a' + index), isUniform ? filled(operands[index]) : b.spread(operands[index]));
        }
        XeOperand result = isUniform ? temporary(type) : b.register(type, false);
        given.put('r', result);
        Map<Character, XeOperand> own = new HashMap<>();
        int flag = conditions.newFlag();
        for (int half = 0; half < (isUniform ? 1 : b.halves()); half++) {
            List<Term> estimate = List.of(
                    new Term('r', 0, false), new Term('a', NO_EXPONENT, false), new Term('b', NO_EXPONENT, false));
            KernelInstruction start = step(XeOpcode.MATH, estimate.subList(0, 1 + operands.length), half, given, own);
            RegionBuilder.unmasked(start, isUniform)
                    .setting(ConditionModifier.EO, flag)
                    .setFunction(first);
            for (List<Term> step : steps) {
                RegionBuilder.unmasked(step(XeOpcode.MADM, step, half, given, own), isUniform)
                        .when(flag, true);
            }
        }
        return isUniform ? b.copy(result.withStride(0)) : result;
    }

    private KernelInstruction step(
            XeOpcode opcode,
            List<Term> terms,
            int half,
            Map<Character, XeOperand> given,
            Map<Character, XeOperand> own) {
        DataType type = requireNonNull(given.get('r')).type();
        int width = XeGpu.CHANNELS / 2;
        XeOperand[] operands = new XeOperand[terms.size()];
        for (int index = 0; index < operands.length; index++) {
            Term term = terms.get(index);
            XeOperand register = given.get(term.name) instanceof XeOperand whole
                    ? whole.plus(whole.distance(half * width))
                    : own.computeIfAbsent(
                            term.name,
                            name -> CONSTANTS.get(name) instanceof Double value
                                    ? filled(immediate(type, value))
                                    : temporary(type));
            operands[index] = register.plus(2 * term.exponent).withModifiers(term.negated, false);
        }
        KernelInstruction step =
                new KernelInstruction(opcode, width, operands[0], Arrays.copyOfRange(operands, 1, operands.length));
        step.setFirstChannel(half * width);
        return b.add(step);
    }

    private static XeOperand immediate(DataType type, double value) {
        return XeOperand.immediate(
                type, type == DataType.F ? Float.floatToIntBits((float) value) : Double.doubleToLongBits(value));
    }

    private XeOperand temporary(DataType type) {
        return b.payload(XeGpu.CHANNELS / 2 * type.bytes(), type, false);
    }

    private XeOperand filled(XeOperand scalar) {
        XeOperand register = temporary(scalar.type());
        b.add(KernelInstruction.unmasked(XeOpcode.MOV, XeGpu.CHANNELS / 2, register, scalar));
        return register;
    }
}
