package dev.wavesmith.run.interpreter.opencl;

import dev.wavesmith.builtins.IntelBuiltin;
import dev.wavesmith.ir.FloatType;
import dev.wavesmith.ir.Type;
import dev.wavesmith.run.fault.Fault;
import dev.wavesmith.run.interpreter.machine.Action;
import dev.wavesmith.run.interpreter.machine.Operands;
import dev.wavesmith.run.interpreter.machine.ValueBytes;
import dev.wavesmith.run.interpreter.machine.WorkItem;
import dev.wavesmith.run.interpreter.semantics.CrossLaneActions;
import java.util.List;
import java.util.function.ToLongFunction;

/** Intel's functions for sub-groups and for {@code bfloat16}. */
final class IntelFunctions {
    private static final FloatType BFLOAT = (FloatType) Type.BFLOAT;

    private IntelFunctions() {}

    static Action of(IntelBuiltin builtin) {
        return switch (builtin.operation()) {
            case SHUFFLE -> meeting(CrossLaneActions.gather(0, x -> x.bits(1)));
            case SHUFFLE_XOR -> meeting(CrossLaneActions.gather(0, x -> x.item().lane() ^ x.bits(1)));
            case SHUFFLE_DOWN -> meeting(members -> shift(members, x -> x.item().lane() + x.bits(2)));
            case SHUFFLE_UP ->
                meeting(members -> shift(members, x -> width(x) + x.item().lane() - x.bits(2)));
            case BLOCK_READ -> allMeeting(members -> members.forEach(IntelFunctions::read));
            case BLOCK_WRITE -> allMeeting(members -> members.forEach(IntelFunctions::write));
            case TO_BFLOAT -> Action.laneWise(x -> x.set(x.latitude().encode(BFLOAT, x.number(0))));
            case FROM_BFLOAT -> Action.laneWise(x -> x.set(x.bits(0) << Short.SIZE));
            case MATRIX_PRODUCT -> allMeeting(members -> multiply(members, builtin));
        };
    }

    private static int width(Operands x) {
        return x.item().run().subGroupSize();
    }

    private static Action meeting(WorkItem.Collective exchange) {
        return Action.raw(x -> x.item().meetSubGroup(exchange));
    }

    private static Action allMeeting(WorkItem.Collective exchange) {
        return meeting(members -> {
            Operands first = members.getFirst();
            if (members.size() == width(first)) {
                exchange.run(members);
            } else {
                first.item()
                        .run()
                        .undefinedBehaviour("only " + members.size() + " work-items of a sub-group of " + width(first)
                                + " take part");
                members.forEach(x -> x.clear(true));
            }
        });
    }

    /** Picks from the first operands of all lanes, followed by the second ones. */
    private static void shift(List<Operands> members, ToLongFunction<Operands> source) {
        for (Operands x : members) {
            long place = source.applyAsLong(x);
            x.clear(true);
            for (Operands other : members) {
                if (place == other.item().lane() || place == other.item().lane() + width(x)) {
                    x.copyFrom(other, (int) place / width(x));
                }
            }
        }
    }

    private static long address(Operands x, int element, int bits) {
        if (x.address(0) % Integer.BYTES != 0) {
            x.item().run().undefinedBehaviour("a block is not aligned to four bytes");
        }
        return x.address(0) + ((long) element * width(x) + x.item().lane()) * bits / Byte.SIZE;
    }

    private static void read(Operands x) {
        int bits = x.resultWidth();
        for (int element = 0; element < x.result().type().lanes(); element++) {
            ValueBytes bytes =
                    x.item().memory().load(address(x.atLane(element), element, bits), bits / Byte.SIZE, false);
            x.set(bytes.get(0, bits));
            x.mark(bytes.isUndefined(0, bits));
        }
    }

    private static void write(Operands x) {
        int bits = x.width(1);
        for (int element = 0; element < x.lanes(1); element++) {
            x.item()
                    .memory()
                    .store(address(x.atLane(element), element, bits), bits / Byte.SIZE, x.bits(1), x.isUndefined(1));
        }
    }

    /** Each sum is computed in double precision and rounded once, as on the emulator. */
    private static void multiply(List<Operands> members, IntelBuiltin product) {
        if (members.size() != IntelBuiltin.COLUMNS) {
            throw new Fault(
                    Fault.Kind.BAD_LAUNCH,
                    "a product of matrices needs intel_reqd_sub_group_size(" + IntelBuiltin.COLUMNS + ")");
        }
        int bits = product.left().bits();
        for (Operands x : members) {
            Type type = x.result().type().scalar();
            FloatType format = type instanceof FloatType own ? own : BFLOAT;
            for (int row = 0; row < x.lanes(2); row++) {
                double sum = product.left().isFloat()
                        ? format.decode(x.atLane(row).bits(2))
                        : (double) x.atLane(row).signed(2);
                boolean isUndefined = x.isUndefined(2);
                for (int bit = 0; bit < IntelBuiltin.DEPTH * Integer.SIZE; bit += bits) {
                    Operands holder = members.get(bit / Short.SIZE).atLane(row);
                    double left = decode(product.left(), holder.bits(0) >> (bit % Short.SIZE));
                    isUndefined |= holder.isUndefined(0);
                    sum += left
                            * decode(
                                    product.right(),
                                    x.atLane(bit / Integer.SIZE).bits(1) >> (bit % Integer.SIZE));
                    isUndefined |= x.isUndefined(1);
                }
                x.atLane(row).set(product.left().isFloat() ? x.latitude().encode(format, (float) sum) : (long) sum);
                x.mark(isUndefined);
            }
        }
    }

    private static double decode(IntelBuiltin.Element element, long bits) {
        long high = bits << -element.bits();
        if (element.isFloat()) {
            return (element == IntelBuiltin.Element.F16 ? (FloatType) Type.HALF : BFLOAT)
                    .decode(high >>> -element.bits());
        }
        return (double) (element.isSigned() ? high >> -element.bits() : high >>> -element.bits());
    }
}
