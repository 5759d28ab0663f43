package dev.wavesmith.run.interpreter.semantics;

import dev.wavesmith.ir.AtomicOperation;
import dev.wavesmith.ir.FloatType;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Type;
import dev.wavesmith.run.arithmetic.Approximation;
import dev.wavesmith.run.arithmetic.ByteFunctions;
import dev.wavesmith.run.arithmetic.DivisionSteps;
import dev.wavesmith.run.arithmetic.FloatFormat;
import dev.wavesmith.run.arithmetic.FloatFunctions;
import dev.wavesmith.run.arithmetic.Rounding;
import dev.wavesmith.run.fault.Fault;
import dev.wavesmith.run.interpreter.machine.Action;
import dev.wavesmith.run.interpreter.machine.Memory;
import dev.wavesmith.run.interpreter.machine.MemorySpaces;
import dev.wavesmith.run.interpreter.machine.Operands;
import java.math.BigInteger;

/** The {@code llvm.amdgcn} intrinsics that concern one work-item. */
final class AmdgpuIntrinsics {
    private static final int SHORT_FACTOR_BITS = 24;
    private static final int HIDDEN_LAYOUT_VERSION = 500;

    private AmdgpuIntrinsics() {}

    static Action of(Instruction call) {
        return switch (call.intrinsic()) {
            case AMDGCN_S_WAITCNT,
                    AMDGCN_S_SLEEP,
                    AMDGCN_S_NOP,
                    AMDGCN_S_SETPRIO,
                    AMDGCN_S_DCACHE_INV,
                    AMDGCN_S_DCACHE_WB,
                    AMDGCN_BUFFER_WBINVL1,
                    AMDGCN_BUFFER_WBINVL1_VOL -> Action.NOTHING;
            case AMDGCN_GLOBAL_ATOMIC_CSUB ->
                Action.raw(x -> MemoryActions.update(x, x.address(0), 1, AtomicOperation.USUB_SAT, true));
            case AMDGCN_MAKE_BUFFER_RSRC -> BufferAccesses.makeResource(call);
            case AMDGCN_GLOBAL_LOAD_LDS, AMDGCN_LOAD_TO_LDS -> Action.raw(AmdgpuIntrinsics::loadIntoLds);
            case AMDGCN_FDOT2, AMDGCN_FDOT2_F16_F16 -> Action.whole(x -> dotOfPairs(x, Type.HALF));
            case AMDGCN_FDOT2_BF16_BF16, AMDGCN_FDOT2_F32_BF16, AMDGCN_FDOT2C_F32_BF16 ->
                Action.whole(x -> dotOfPairs(x, Type.BFLOAT));
            case AMDGCN_CVT_PKRTZ ->
                Action.whole(x -> {
                    for (int lane = 0; lane < 2; lane++) {
                        x.atLane(lane).setNumber(FloatFormat.HALF.round(x.number(lane), Rounding.TOWARD_ZERO));
                    }
                });
            default -> Floats.withFastMath(call, position(call));
        };
    }

    /** The lanes' pieces lie one after another, a dword or four apart. */
    private static void loadIntoLds(Operands x) {
        long size = x.bits(2);
        long stride = size <= Integer.BYTES ? Integer.BYTES : 4 * Integer.BYTES;
        if (size < Integer.BYTES) {
            throw new Fault(Fault.Kind.UNSUPPORTED, "the interpreter has no model of narrow loads into LDS");
        }
        Memory memory = x.item().memory();
        memory.store(
                x.address(1) + x.signed(3) + stride * x.item().lane(),
                size,
                memory.load(x.address(0) + x.signed(3), size, false),
                false);
    }

    /** Hardware may round the products' sum before the addend joins it. */
    private static void dotOfPairs(Operands x, Type factor) {
        FloatType format = (FloatType) factor;
        double sum = x.number(2);
        for (int lane = 0; lane < 2; lane++) {
            sum += format.decode(x.atLane(lane).bits(0)) * format.decode(x.bits(1));
        }
        x.atLane(0).setApproximately(x.count() > 3 && x.bits(3) != 0 ? Math.clamp(sum, 0.0, 1.0) : sum, 1);
    }

    private static Action.Body position(Instruction call) {
        return switch (call.intrinsic()) {
            case AMDGCN_WORKITEM_ID_X -> x -> x.set(x.item().localId().x());
            case AMDGCN_WORKITEM_ID_Y -> x -> x.set(x.item().localId().y());
            case AMDGCN_WORKITEM_ID_Z -> x -> x.set(x.item().localId().z());
            case AMDGCN_WORKGROUP_ID_X -> x -> x.set(x.item().group().id().x());
            case AMDGCN_WORKGROUP_ID_Y -> x -> x.set(x.item().group().id().y());
            case AMDGCN_WORKGROUP_ID_Z -> x -> x.set(x.item().group().id().z());
            case AMDGCN_DISPATCH_PTR -> x -> x.set(x.item().run().packetAddress());
            case AMDGCN_DISPATCH_ID -> x -> x.set(0);
            case AMDGCN_QUEUE_PTR -> x -> x.set(x.item().run().dispatch().queue());
            case AMDGCN_KERNARG_SEGMENT_PTR ->
                x -> {
                    x.item().run().noteDoubt("which hidden arguments the code object asks for");
                    x.set(x.item().run().kernargAddress());
                };
            case AMDGCN_IMPLICITARG_PTR -> {
                if (call.module().moduleFlag("amdhsa_code_object_version", HIDDEN_LAYOUT_VERSION)
                        < HIDDEN_LAYOUT_VERSION) {
                    throw new Fault(
                            Fault.Kind.UNSUPPORTED,
                            "the interpreter has no hidden arguments for code objects before version 5");
                }
                yield x -> x.set(x.item().run().hiddenArgumentsAddress());
            }
            case AMDGCN_WAVEFRONTSIZE -> x -> x.set(x.item().run().subGroupSize());
            case AMDGCN_MBCNT_LO -> x -> x.set(x.bits(1) + Long.bitCount(x.bits(0) & lowerLanes(x)));
            case AMDGCN_MBCNT_HI -> x -> x.set(x.bits(1) + Long.bitCount(x.bits(0) & lowerLanes(x) >>> Integer.SIZE));
            case AMDGCN_IS_SHARED -> x -> x.set(MemorySpaces.isLocal(x.bits(0)));
            case AMDGCN_IS_PRIVATE -> x -> x.set(MemorySpaces.isPrivate(x.bits(0)));
            case AMDGCN_ADDRSPACECAST_NONNULL -> x -> x.set(x.address(0));
            default -> call.argumentCount() > 0 && call.operand(0).type().isInteger() ? integers(call) : floats(call);
        };
    }

    private static long lowerLanes(Operands x) {
        return (1L << x.item().lane()) - 1;
    }

    private static Action.Body integers(Instruction call) {
        return switch (call.intrinsic()) {
            case AMDGCN_MUL_I24 -> x -> x.set(shortProduct(x, true));
            case AMDGCN_MUL_U24 -> x -> x.set(shortProduct(x, false));
            case AMDGCN_MULHI_I24 -> x -> x.set(shortProduct(x, true) >> Integer.SIZE);
            case AMDGCN_MULHI_U24 -> x -> x.set(shortProduct(x, false) >> Integer.SIZE);
            case AMDGCN_UBFE -> x -> x.set(bitField(x, false));
            case AMDGCN_SBFE -> x -> x.set(bitField(x, true));
            case AMDGCN_SFFBH ->
                x -> {
                    int value = (int) x.bits(0);
                    x.set(value == 0 || value == -1 ? -1 : Integer.numberOfLeadingZeros(value < 0 ? ~value : value));
                };
            case AMDGCN_ALIGNBYTE ->
                x -> x.set((x.bits(0) << Integer.SIZE | x.bits(1)) >>> (Byte.SIZE * (x.bits(2) & 3)));
            case AMDGCN_PERM -> x -> x.set(ByteFunctions.permute(word(x, 0), word(x, 1), word(x, 2)));
            case AMDGCN_LERP -> x -> x.set(ByteFunctions.average(word(x, 0), word(x, 1), word(x, 2)));
            case AMDGCN_SAD_U8 -> x -> x.set(differences(x, Byte.SIZE, false) + x.bits(2));
            case AMDGCN_SAD_HI_U8 -> x -> x.set((differences(x, Byte.SIZE, false) << Short.SIZE) + x.bits(2));
            case AMDGCN_SAD_U16 -> x -> x.set(differences(x, Short.SIZE, false) + x.bits(2));
            case AMDGCN_MSAD_U8 -> x -> x.set(differences(x, Byte.SIZE, true) + x.bits(2));
            case AMDGCN_SDOT4 -> x -> dot(x, true, Byte.SIZE);
            case AMDGCN_UDOT4 -> x -> dot(x, false, Byte.SIZE);
            case AMDGCN_SDOT8 -> x -> dot(x, true, Byte.SIZE / 2);
            case AMDGCN_UDOT8 -> x -> dot(x, false, Byte.SIZE / 2);
            default -> throw NoModel.operation(call);
        };
    }

    private static Action.Body floats(Instruction call) {
        return switch (call.intrinsic()) {
            case AMDGCN_RCP -> approximate(Approximation.RECIPROCAL);
            case AMDGCN_RSQ -> approximate(Approximation.RECIPROCAL_SQUARE_ROOT);
            case AMDGCN_SQRT -> approximate(Approximation.SQUARE_ROOT);
            case AMDGCN_EXP2 -> approximate(Approximation.EXP2);
            case AMDGCN_LOG -> approximate(Approximation.LOG2);
            case AMDGCN_SIN -> approximate(Approximation.SINE);
            case AMDGCN_COS -> approximate(Approximation.COSINE);
            case AMDGCN_FDIV_FAST -> x -> x.setApproximately(x.number(0) / x.number(1), Floats.FAST_MATH_ULPS);
            case AMDGCN_FRACT -> x -> x.setNumber(FloatFunctions.fraction(format(x), x.number(0)));
            case AMDGCN_FREXP_MANT -> x -> x.setNumber(FloatFunctions.mantissa(x.number(0)));
            case AMDGCN_FREXP_EXP -> x -> x.set(FloatFunctions.exponent(x.number(0)));
            case AMDGCN_FMED3 -> x -> x.setNumber(FloatFunctions.median(x.number(0), x.number(1), x.number(2)));
            case AMDGCN_CLASS -> x -> x.set((format(x).classOf(x.bits(0)) & x.bits(1)) != 0);
            case AMDGCN_TRIG_PREOP -> x -> x.setNumber(FloatFunctions.twoOverPiSegment(x.number(0), word(x, 1)));
            case AMDGCN_FMUL_LEGACY -> x -> x.setNumber(hasZeroFactor(x) ? 0 : x.number(0) * x.number(1));
            case AMDGCN_FMA_LEGACY ->
                x -> x.setNumber(
                        hasZeroFactor(x)
                                ? 0 + x.number(2)
                                : Floats.fma(Type.FLOAT, x.number(0), x.number(1), x.number(2)));
            case AMDGCN_CUBEID -> x -> x.setNumber(FloatFunctions.cubeFace(x.number(0), x.number(1), x.number(2)));
            case AMDGCN_CUBESC -> x -> x.setNumber(FloatFunctions.cubeS(x.number(0), x.number(1), x.number(2)));
            case AMDGCN_CUBETC -> x -> x.setNumber(FloatFunctions.cubeT(x.number(0), x.number(1), x.number(2)));
            case AMDGCN_CUBEMA -> x -> x.setNumber(FloatFunctions.cubeMajor(x.number(0), x.number(1), x.number(2)));
            case AMDGCN_DIV_SCALE ->
                x -> {
                    x.setNumber(
                            DivisionSteps.scale(format(x), x.number(x.bits(2) != 0 ? 0 : 1), x.number(1), x.number(0)));
                    x.setSecond(DivisionSteps.scalesQuotient(format(x), x.number(1), x.number(0)) ? 1 : 0);
                };
            case AMDGCN_DIV_FMAS ->
                x -> x.setNumber(DivisionSteps.fmas(format(x), x.number(0), x.number(1), x.number(2), x.bits(3) != 0));
            case AMDGCN_DIV_FIXUP ->
                x -> x.setNumber(DivisionSteps.fixup(format(x), x.number(0), x.number(1), x.number(2)));
            default -> throw NoModel.operation(call);
        };
    }

    /** A compiler may fold these on constants with another last bit, hence the one unit of latitude. */
    private static Action.Body approximate(Approximation model) {
        return x -> x.setApproximately(
                format(x) == FloatFormat.SINGLE ? model.ofFloat((float) x.number(0)) : model.ofDouble(x.number(0)), 1);
    }

    private static FloatFormat format(Operands x) {
        return Floats.format(x.register(0).type().scalar());
    }

    private static boolean hasZeroFactor(Operands x) {
        return x.number(0) == 0 || x.number(1) == 0;
    }

    private static int word(Operands x, int index) {
        return (int) x.bits(index);
    }

    private static long shortProduct(Operands x, boolean signed) {
        return lowBits(x.bits(0), SHORT_FACTOR_BITS, signed) * lowBits(x.bits(1), SHORT_FACTOR_BITS, signed);
    }

    private static long bitField(Operands x, boolean signed) {
        int mask = x.width(0) - 1;
        int offset = word(x, 1) & mask;
        int count = word(x, 2) & mask;
        return count == 0 ? 0 : lowBits(signed ? x.signed(0) >> offset : x.bits(0) >>> offset, count, signed);
    }

    private static long lowBits(long value, int count, boolean signed) {
        return signed ? value << -count >> -count : value << -count >>> -count;
    }

    private static long differences(Operands x, int fieldBits, boolean masked) {
        return ByteFunctions.sumOfDifferences(word(x, 0), word(x, 1), fieldBits, masked);
    }

    private static void dot(Operands x, boolean signed, int fieldBits) {
        BigInteger sum = BigInteger.valueOf(ByteFunctions.dot(word(x, 0), signed, word(x, 1), signed, fieldBits))
                .add(x.big(2, signed));
        x.set(x.bits(3) != 0 ? Integers.saturate(sum, Integer.SIZE, signed) : sum);
    }
}
