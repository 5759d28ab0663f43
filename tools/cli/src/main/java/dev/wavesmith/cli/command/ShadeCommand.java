package dev.wavesmith.cli.command;

import dev.wavesmith.amdgpu.emulator.ShaderEmulator;
import dev.wavesmith.cli.Command;
import dev.wavesmith.cli.CommandException;
import dev.wavesmith.cli.Environment;
import dev.wavesmith.cli.options.CommandArguments;
import dev.wavesmith.cli.options.Option;
import dev.wavesmith.cli.options.Syntax;
import dev.wavesmith.run.device.RunLimits;
import dev.wavesmith.run.fault.Fault;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** {@code wavesmith shade}: runs a wave of a shader on the emulator, or holds two compilations of it against each other. */
public final class ShadeCommand implements Command {
    /** Generated inputs may count a loop into the billions, so a wave is given up early. */
    private static final int STEPS = 50_000;

    /** Compilers may approximate division and the transcendental functions in different ways. */
    private static final double TOLERANCE = 0x1p-10;

    private static final Option COUNT =
            Option.value("count", "N", "Compare so many waves, each with the next seed (default: 1)");
    private static final Option LANES = Option.value("lanes", "MASK", "The lanes that are active at first");
    private static final Option SGPRS =
            Option.list("sgprs", "VALUE", "The first SGPRs: integers, or floats with a point");
    private static final Option VGPRS = Option.list("vgprs", "VALUE", "The first VGPRs, lane by lane");

    @Override
    public Syntax syntax() {
        return new Syntax(
                "Run a wave of a shader and show its exports, or compare two compilations of it",
                "FILE.o [OTHER.o]",
                List.of(TargetFlags.FEATURES, CheckFlags.SEED, COUNT, LANES, SGPRS, VGPRS),
                List.of(
                        "wavesmith shade pixel.o --lanes 0x3 --vgprs 0.5,0.25",
                        "wavesmith shade ours.o llc.o --count 20"));
    }

    @Override
    public int run(CommandArguments arguments, Environment environment) {
        try {
            return shade(arguments, environment);
        } catch (Fault fault) {
            throw new CommandException(String.valueOf(fault.getMessage()), fault);
        }
    }

    private static int shade(CommandArguments arguments, Environment environment) {
        List<String> files = arguments.operands();
        if (files.isEmpty() || files.size() > 2) {
            throw new CommandException("expected one object file, or two");
        }
        List<ShaderEmulator> shaders = files.stream()
                .map(file -> ShaderEmulator.load(
                        environment.read(file), TargetFlags.features(arguments), new RunLimits(STEPS, 1)))
                .toList();
        ShaderEmulator first = shaders.getFirst();
        if (shaders.size() == 2) {
            return compare(first, shaders.getLast(), arguments, environment);
        }
        first.run(start(arguments, CheckFlags.seed(arguments)))
                .forEach((name, value) -> environment.out().println(name + " = " + show(value)));
        return 0;
    }

    private static int compare(
            ShaderEmulator ours, ShaderEmulator other, CommandArguments arguments, Environment environment) {
        int agreed = 0;
        int values = 0;
        int count = arguments.integer(COUNT, 1, 1);
        for (int run = 0; run < count; run++) {
            ShaderEmulator.Start start = start(arguments, CheckFlags.seed(arguments) + run);
            SortedMap<String, Integer> expected;
            try {
                expected = other.runAsReference(start, ours);
            } catch (Fault fault) {
                if (fault.kind() == Fault.Kind.LIMIT) {
                    continue;
                }
                throw fault.at("in the second file");
            }
            SortedMap<String, Integer> found = ours.run(start);
            SortedSet<String> names = new TreeSet<>(expected.keySet());
            names.addAll(found.keySet());
            for (String name : names) {
                if (!agree(found.get(name), expected.get(name))) {
                    environment
                            .out()
                            .println("seed " + start.seed() + ": " + name + " is " + show(found.get(name))
                                    + ", but in the second file " + show(expected.get(name)));
                    return 1;
                }
            }
            agreed++;
            values += names.size();
        }
        environment.out().println(agreed + " of " + count + " waves ended, and agree on " + values + " values");
        return agreed == 0 ? CheckCommand.INCONCLUSIVE_STATUS : 0;
    }

    /** An export does not say its type, so it may be one float or two halves. */
    private static boolean agree(@Nullable Integer left, @Nullable Integer right) {
        if (left == null || right == null || left.equals(right)) {
            return Objects.equals(left, right);
        }
        float single = Float.intBitsToFloat(left);
        boolean isInteger = Math.abs(single) < Float.MIN_NORMAL
                && Math.abs(Float.intBitsToFloat(right)) < Float.MIN_NORMAL
                && ((left ^ right) & Short.MAX_VALUE) != 0;
        return !isInteger
                && (areClose(single, Float.intBitsToFloat(right))
                        || (areClose(half(left), half(right))
                                && areClose(half(left >> Short.SIZE), half(right >> Short.SIZE))));
    }

    private static float half(int bits) {
        return Float.float16ToFloat((short) bits);
    }

    private static boolean areClose(float left, float right) {
        return left == right
                || (Float.isNaN(left) && Float.isNaN(right))
                || Math.abs(left - right) <= TOLERANCE * Math.min(Math.abs(left), Math.abs(right));
    }

    private static String show(@Nullable Integer value) {
        return value == null ? "nothing" : "0x%08x (%s)".formatted(value, Float.intBitsToFloat(value));
    }

    private static ShaderEmulator.Start start(CommandArguments arguments, long seed) {
        try {
            Long lanes = arguments.has(LANES) ? Long.valueOf(bits(arguments.require(LANES))) : null;
            return new ShaderEmulator.Start(seed, lanes, dwords(arguments.all(SGPRS)), dwords(arguments.all(VGPRS)));
        } catch (NumberFormatException e) {
            throw new CommandException("expected a number: " + e.getMessage());
        }
    }

    private static List<Integer> dwords(List<String> values) {
        return values.stream().map(value -> (int) bits(value)).toList();
    }

    private static long bits(String value) {
        if (value.startsWith("0x")) {
            return Long.parseUnsignedLong(value.substring(2), 16);
        }
        return value.contains(".") ? Float.floatToRawIntBits(Float.parseFloat(value)) : Long.parseLong(value);
    }
}
