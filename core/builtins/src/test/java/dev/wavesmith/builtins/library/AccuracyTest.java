package dev.wavesmith.builtins.library;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.wavesmith.builtins.Builtin;
import dev.wavesmith.builtins.Overload;
import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.FloatType;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.text.IrPrinter;
import dev.wavesmith.ir.verify.Verifier;
import dev.wavesmith.testkit.Judges;
import java.lang.reflect.Proxy;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Sweeps the maths functions against the C library's {@code long double} ones, which on x86 have eleven more bits than
 * {@code double}. LLVM's {@code lli} runs both.
 */
final class AccuracyTest {
    private static final int RANDOM_INPUTS = Integer.getInteger("inputs", 1500);

    /** The builtin, OpenCL's bound in ulps, and its exact value in postfix form. An integer argument is {@code n}. */
    private static final String FUNCTIONS = """
            exp 3 x exp
            exp2 3 x exp2
            exp10 3 x exp10
            expm1 3 x expm1
            log 3 x log
            log2 3 x log2
            log10 3 x log10
            log1p 2 x log1p
            sinh 4 x sinh
            cosh 4 x cosh
            tanh 5 x tanh
            asinh 4 x asinh
            acosh 4 x acosh
            atanh 5 x atanh
            sin 4 x sin
            cos 4 x cos
            tan 5 x tan
            sinpi 4 x 1 remainder pi * sin x x 1 remainder - 2 remainder pi * cos * x copyzero
            cospi 4 0.5 x 2 remainder fabs - pi * sin
            asin 4 x asin
            acos 4 x acos
            atan 5 x atan
            atan2 6 x y atan2
            asinpi 5 x asin pi /
            acospi 5 x acos pi /
            atanpi 5 x atan pi /
            atan2pi 6 x y atan2 pi /
            pow 16 x y pow
            pown 16 x n pow
            cbrt 2 x cbrt
            rsqrt 2 1 x sqrt /
            hypot 4 x y hypot
            erf 16 x erf
            erfc 16 x erfc
            tgamma 16 x tgamma
            fmod 0 x y fmod
            remainder 0 x y remainder
            fdim 0.5 x y fdim
            logb 0 x logb
            """;

    private static final List<String> BINARY = List.of("atan2", "pow", "hypot", "fmod", "remainder", "fdim");
    private static final List<Double> SPECIAL = List.of(
            0.0,
            0.5,
            1.0,
            2.0,
            3.0,
            1e-40,
            1e-310,
            3e38,
            1e308,
            6381956970095103.0 * 0x1p797,
            16367173 * 0x1p72,
            Double.POSITIVE_INFINITY,
            Double.NaN);

    private final IrModule module = new IrModule("sweep");
    private final Builder b = new Builder(module);

    @ParameterizedTest
    @ValueSource(strings = {"f", "d"})
    void staysWithinTheBoundsOfOpenCl(String letter) {
        assumeTrue(Judges.has("lli-22") && System.getProperty("os.arch").equals("amd64"));
        FloatType type = (FloatType) (letter.equals("f") ? Type.FLOAT : Type.DOUBLE);
        List<List<String>> rows =
                FUNCTIONS.lines().map(line -> List.of(line.split(" ", -1))).toList();
        List<Double> inputs = inputs(type);
        writeProgram(rows, inputs, type, letter);
        Iterator<String> lines = Judges.output(IrPrinter.print(module), "lli-22", "-jit-kind=mcjit", "-O0")
                .lines()
                .iterator();
        List<String> failures = new ArrayList<>();
        for (List<String> row : rows) {
            double worst = 0;
            int worstAt = 0;
            for (int i = 0; i < inputs.size(); i += 2) {
                double error = error(lines.next().split(" ", -1), type);
                worstAt = error > worst ? i : worstAt;
                worst = Math.max(worst, error);
            }
            if (Double.isNaN(worst) || worst > Double.parseDouble(row.get(1))) {
                failures.add(row.getFirst() + inputs.subList(worstAt, worstAt + 2) + " is off by " + worst);
            }
        }
        assertEquals(List.of(), failures);
    }

    /** Pairs of arguments: all of special values, and random ones of all sizes. */
    private static List<Double> inputs(FloatType type) {
        List<Double> inputs = new ArrayList<>();
        for (double x : SPECIAL) {
            for (double y : SPECIAL) {
                inputs.addAll(List.of(x, y, -x, y, x, -y, -x, -y));
            }
        }
        Random random = new Random(1);
        for (int i = 0; i < 2 * RANDOM_INPUTS; i++) {
            inputs.add(
                    switch (random.nextInt(5)) {
                        case 0 -> type.decode(random.nextLong() >>> (Long.SIZE - type.bits()));
                        case 1 -> 1 + Math.scalb(random.nextGaussian(), -random.nextInt(20));
                        case 2 -> random.nextDouble(-1, 1);
                        default -> Math.scalb(random.nextDouble(-1, 1), random.nextInt(-4, 11));
                    });
        }
        return inputs.stream()
                .map(x -> Double.isNaN(x) ? Double.NaN : type.decode(type.encode(x)))
                .toList();
    }

    /** In ulps, from the bits of our result, of the exact one as a {@code double}, and of what that lost. */
    private static double error(String[] fields, FloatType type) {
        double ours = Double.longBitsToDouble(Long.parseUnsignedLong(fields[0], 16));
        double exact = Double.longBitsToDouble(Long.parseUnsignedLong(fields[1], 16));
        double rest = Double.longBitsToDouble(Long.parseUnsignedLong(fields[2], 16));
        double nearest = type.decode(type.encode(exact));
        if (!Double.isFinite(nearest) || !Double.isFinite(ours) || (exact == 0 && ours == 0)) {
            return Double.compare(ours, nearest) == 0 ? 0 : Double.POSITIVE_INFINITY;
        }
        return Math.abs(ours - exact - rest) / (type == Type.FLOAT ? Math.ulp((float) exact) : Math.ulp(exact));
    }

    private void writeProgram(List<List<String>> rows, List<Double> inputs, Type type, String letter) {
        Value table = variable(b.constants()
                .aggregate(
                        b.types().array(type, inputs.size()),
                        inputs.stream().map(x -> b.floating(type, x)).toList()));
        Value format = variable(b.constants().string("%llx %llx %llx\n\0".getBytes(StandardCharsets.US_ASCII)));
        Function print = module.declare("printf", b.types().function(Type.I32, List.of(Type.PTR), true));
        Function main = module.addFunction("main", b.types().function(Type.I32));
        b.placeAtEnd(main.addBlock(""));
        for (List<String> row : rows) {
            Block before = b.block();
            Block loop = main.addBlock("");
            b.br(loop);
            Instruction index = b.placeAtEnd(loop).phi(Type.I32).addIncoming(b.i32(0), before);
            Value x = b.load(type, b.gep(type, table, index));
            Value y = b.load(type, b.gep(type, table, b.add(index, 1)));
            Value n = b.add(b.urem(b.lshr(index, 1), b.i32(301)), -150);
            String symbol = "_Z" + row.getFirst().length() + row.getFirst() + letter;
            Value ours = row.contains("y")
                    ? b.call(symbol + letter, type, x, y)
                    : row.contains("n") ? b.call(symbol + "i", type, x, n) : b.call(symbol, type, x);
            Value exact = evaluate(row.subList(2, row.size()), x, y, n);
            Value high = b.fptrunc(exact, Type.DOUBLE);
            b.call(
                    print,
                    format,
                    bits(b.fpext(ours, Type.DOUBLE)),
                    bits(high),
                    bits(b.fptrunc(b.fsub(exact, wide(high)), Type.DOUBLE)));
            index.addIncoming(b.add(index, 2), loop);
            Block after = main.addBlock("");
            b.condBr(b.icmp(Predicate.SLT, index, inputs.size() - 2L), loop, after);
            b.placeAtEnd(after);
        }
        b.ret(b.i32(0));
        // Maths only asks a target what it keeps and what is accurate.
        Primitives none = (Primitives) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Primitives.class},
                (_, _, arguments) -> arguments[0] instanceof Overload overload && overload.builtin() == Builtin.PRINTF);
        new ExpandBuiltins(none).run(module);
        Verifier.verify(module);
    }

    private Value evaluate(List<String> words, Value x, Value y, Value n) {
        Deque<Value> stack = new ArrayDeque<>();
        for (String word : words) {
            Value right = BINARY.contains(word) || word.matches("[-*/]|copyzero") ? stack.pop() : x;
            stack.push(
                    switch (word) {
                        case "x" -> wide(x);
                        case "y" -> wide(y);
                        case "n" -> b.sitofp(n, Type.X86_FP80);
                        case "0.5", "1", "2" -> wide(b.f64(Double.parseDouble(word)));
                        case "pi" -> b.call("acosl", Type.X86_FP80, wide(b.f64(-1)));
                        case "-" -> b.fsub(stack.pop(), right);
                        case "*" -> b.fmul(stack.pop(), right);
                        case "/" -> b.fdiv(stack.pop(), right);
                        case "copyzero" -> {
                            Value left = stack.pop();
                            yield b.select(
                                    b.fcmp(Predicate.FOEQ, left, wide(b.f64(0))),
                                    b.call("copysignl", Type.X86_FP80, left, right),
                                    left);
                        }
                        default ->
                            BINARY.contains(word)
                                    ? b.call(word + "l", Type.X86_FP80, stack.pop(), right)
                                    : b.call(word + "l", Type.X86_FP80, stack.pop());
                    });
        }
        return stack.pop();
    }

    private Value variable(Constant contents) {
        GlobalVariable variable = module.addVariable("data", contents.type(), 0);
        variable.setInitializer(contents);
        return variable;
    }

    private Value wide(Value value) {
        return b.fpext(value, Type.X86_FP80);
    }

    private Value bits(Value value) {
        return b.bitcast(value, Type.I64);
    }
}
