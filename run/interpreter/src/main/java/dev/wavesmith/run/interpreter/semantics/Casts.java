package dev.wavesmith.run.interpreter.semantics;

import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Type;
import dev.wavesmith.run.interpreter.machine.Action;
import dev.wavesmith.run.interpreter.machine.MemorySpaces;
import dev.wavesmith.run.interpreter.machine.Operands;
import dev.wavesmith.run.interpreter.machine.Routine;
import dev.wavesmith.run.interpreter.machine.ValueBytes;
import java.math.BigDecimal;
import java.math.BigInteger;

/** The conversions between integers, floats and pointers. */
public final class Casts {
    private static final int DOUBLE_PRECISION = 53;

    private Casts() {}

    static Action of(Instruction cast, Routine routine) {
        Type from = cast.operand(0).type();
        Type to = cast.type();
        MemorySpaces spaces = routine.run().addressSpaces();
        return switch (cast.opcode()) {
            case BITCAST ->
                from.lanes() == to.lanes()
                        ? Action.raw(x -> x.copyFrom(x, 0))
                        : regroup(routine.layout().storeSize(to));
            case SEXT -> Action.laneWise(x -> x.set(x.big(0, true)));
            case FPTRUNC, FPEXT -> Floats.withFastMath(cast, x -> x.setNumber(x.number(0)));
            case FPTOSI -> Action.laneWise(x -> toInteger(x, x.number(0), true));
            case FPTOUI -> Action.laneWise(x -> toInteger(x, x.number(0), false));
            case SITOFP -> Action.laneWise(x -> x.setNumber(toFloat(x.big(0, true), to.scalar())));
            case UITOFP -> keepingPromises(cast, x -> x.setNumber(toFloat(x.big(0, false), to.scalar())));
            case PTRTOINT, PTRTOADDR ->
                Action.laneWise(x -> {
                    routine.run().expose(from.addressSpace(), x.bits(0));
                    x.set(x.big(0, false));
                });
            case ADDRSPACECAST ->
                Action.laneWise(
                        x -> x.set(spaces.fromFlat(to.addressSpace(), spaces.toFlat(from.addressSpace(), x.bits(0)))));
            default ->
                keepingPromises(cast, x -> {
                    if (x.width(0) > Long.SIZE) {
                        x.set(x.big(0, false));
                    } else {
                        x.set(x.bits(0));
                    }
                });
        };
    }

    private static Action regroup(long size) {
        return Action.raw(x -> {
            ValueBytes bytes = x.item().memory().buffer(size, false);
            x.register(0).pack(x.frame(), bytes, 0);
            x.result().unpack(x.frame(), bytes, 0);
        });
    }

    private static Action keepingPromises(Instruction cast, Action.Body body) {
        return Action.laneWise(
                cast.flags() == 0
                        ? body
                        : x -> {
                            body.run(x);
                            x.poisonIf(cast.has(Flags.NNEG) && x.big(0, true).signum() < 0);
                            x.poisonIf(cast.has(Flags.NUW) && !Integers.fits(x.big(0, false), x.resultWidth(), false));
                            x.poisonIf(cast.has(Flags.NSW) && !Integers.fits(x.big(0, true), x.resultWidth(), true));
                        });
    }

    /** Truncates; what does not fit is poison. */
    public static void toInteger(Operands x, double value, boolean signed) {
        x.set(saturated(value, x.resultWidth(), signed));
        x.poisonIf(!Double.isFinite(value) || !Integers.fits(truncated(value), x.resultWidth(), signed));
    }

    /** Truncates; what does not fit saturates, and a NaN gives 0. */
    public static BigInteger saturated(double value, int width, boolean signed) {
        if (Double.isInfinite(value)) {
            return Integers.saturate(
                    BigInteger.valueOf((long) Math.signum(value)).shiftLeft(width), width, signed);
        }
        return Double.isNaN(value) ? BigInteger.ZERO : Integers.saturate(truncated(value), width, signed);
    }

    private static BigInteger truncated(double value) {
        return Math.abs(value) < 0x1p63 ? BigInteger.valueOf((long) value) : new BigDecimal(value).toBigInteger();
    }

    /** A double that rounds to the type as the integer does: for a narrower type, lost bits make it odd. */
    public static double toFloat(BigInteger value, Type type) {
        BigInteger magnitude = value.abs();
        int lost = magnitude.bitLength() - DOUBLE_PRECISION;
        if (lost <= 0 || type == Type.DOUBLE) {
            return value.doubleValue();
        }
        long kept = magnitude.shiftRight(lost).longValue() | (magnitude.getLowestSetBit() < lost ? 1 : 0);
        return value.signum() * Math.scalb((double) kept, lost);
    }
}
