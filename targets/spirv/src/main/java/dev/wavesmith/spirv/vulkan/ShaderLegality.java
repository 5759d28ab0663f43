package dev.wavesmith.spirv.vulkan;

import dev.wavesmith.ir.AtomicOrdering;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.pass.Pass;
import dev.wavesmith.optimizer.analysis.Address;
import dev.wavesmith.optimizer.legalize.AtomicLoops;
import dev.wavesmith.optimizer.legalize.ExpandOperations;
import dev.wavesmith.optimizer.legalize.Expansion;
import dev.wavesmith.optimizer.legalize.Hints;
import dev.wavesmith.optimizer.legalize.MemoryIntrinsics;
import dev.wavesmith.optimizer.legalize.Scalars;
import dev.wavesmith.optimizer.legalize.SignificantBits;
import dev.wavesmith.optimizer.legalize.TargetLegality;
import dev.wavesmith.optimizer.legalize.VectorIntrinsics;
import dev.wavesmith.optimizer.legalize.WordAccesses;
import dev.wavesmith.optimizer.legalize.Words;
import dev.wavesmith.spirv.mapping.Legality;
import dev.wavesmith.spirv.prepare.CorrectRounding;
import dev.wavesmith.spirv.shader.ShaderIntrinsics;
import dev.wavesmith.spirv.translate.AtomicAccesses;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a shader has: scalars of 1, 8, 16, 32 and 64 bits, vectors next to loads and stores, address
 * arithmetic on integers, and the intrinsics that {@code GLSL.std.450} has.
 */
public final class ShaderLegality implements TargetLegality {
    /** In bytes. A longer copy is a loop, so that the code does not grow with its size. */
    private static final int LONGEST_UNROLLED_COPY = 128;

    /** What has to go before memory is pooled, because it hides accesses or lets pointers escape. */
    public static Pass onMemory() {
        return new ExpandOperations(
                "lower-accesses",
                new Hints(),
                new MemoryIntrinsics(Words.BYTES, LONGEST_UNROLLED_COPY),
                new VectorIntrinsics(),
                new WordAccesses((_, _) -> Long.BYTES).when(ShaderLegality::accessesOddType));
    }

    /** What has to go once each access has its address space. */
    public static Pass onAtomics() {
        return new ExpandOperations(
                "lower-atomics", new AtomicLoops().when(ShaderLegality::needsLoop), ShaderLegality::sequentialLoad);
    }

    @Override
    public boolean lacks(Family family, Instruction instruction) {
        return switch (family) {
            // These were expanded before memory was pooled.
            case ACROSS_LANES, ACCESS -> false;
            case BOOLEAN_ARITHMETIC -> isArithmetic(instruction);
            case POINTER_CAST -> true;
            case INTRINSIC_WIDTH -> hasOddScalar(instruction) || countsOtherThanWord(instruction);
            case DIVISION -> isWide(instruction);
            case WIDE_CONVERSION -> isWide(instruction) || isFloatToUnsignedLong(instruction);
            case FLOAT_FORMAT -> hasOddScalar(instruction) || narrowsToHalf(instruction);
            case INTEGER_INTRINSIC, FLOAT_INTRINSIC -> !ShaderIntrinsics.translates(instruction);
        };
    }

    @Override
    public boolean holdsScalar(Type type) {
        return Legality.CORE.isLegal(type);
    }

    @Override
    public boolean hasCarries() {
        return false;
    }

    @Override
    public int widestAccess(int addressSpace, long alignment) {
        return Long.BYTES;
    }

    @Override
    public List<Expansion> rulesForScalars(SignificantBits significantBits) {
        return List.of(
                ShaderLegality::address,
                ShaderLegality::signedRemainder,
                ShaderLegality::swappedBytes,
                new CorrectRounding(),
                new ExactFloats().when(call -> !hasOddFloat(call)));
    }

    /** Drivers go by way of {@code float}, and so round twice. */
    private static boolean narrowsToHalf(Instruction cast) {
        return cast.is(Opcode.FPTRUNC) && cast.type() == Type.HALF;
    }

    /** NVIDIA's driver takes the low word of such a result from a conversion to 32 bits, which saturates. */
    private static boolean isFloatToUnsignedLong(Instruction cast) {
        return cast.is(Opcode.FPTOUI)
                && cast.type() == Type.I64
                && cast.operand(0).type() == Type.FLOAT;
    }

    /** NVIDIA's driver spots a swap of the two bytes of a short, and gets it wrong. As a sum it goes unnoticed. */
    private static @Nullable Value swappedBytes(Builder b, Instruction join) {
        if (join.type() != Type.I16 || !(join.is(Opcode.OR) || join.is(Opcode.XOR))) {
            return null;
        }
        Value left = join.operand(0);
        Value right = join.operand(1);
        boolean swaps = (movesByte(left, Opcode.SHL) && movesByte(right, Opcode.LSHR))
                || (movesByte(left, Opcode.LSHR) && movesByte(right, Opcode.SHL));
        return swaps ? b.add(left, right) : null;
    }

    private static boolean movesByte(Value value, Opcode shift) {
        Value unmasked = value instanceof Instruction mask && mask.is(Opcode.AND) ? mask.operand(0) : value;
        return unmasked instanceof Instruction moved
                && moved.is(shift)
                && moved.operand(1) instanceof ConstantInt amount
                && amount.signedValue() == Byte.SIZE;
    }

    /** Vulkan leaves {@code OpSRem} undefined for a negative operand. */
    private static @Nullable Value signedRemainder(Builder b, Instruction remainder) {
        if (!remainder.is(Opcode.SREM)) {
            return null;
        }
        Value dividend = remainder.operand(0);
        Value divisor = remainder.operand(1);
        return b.sub(dividend, b.mul(b.sdiv(dividend, divisor), divisor));
    }

    /** Such a float is promoted first. */
    private static boolean hasOddFloat(Instruction call) {
        return call.operandCount() > 0
                && call.operand(0).type().isFloat()
                && !Legality.CORE.isLegal(call.operand(0).type());
    }

    /** Vulkan has no total order. Without a fence, such a load could pass an earlier store to another place. */
    private static @Nullable Value sequentialLoad(Builder b, Instruction load) {
        if (!load.is(Opcode.LOAD) || load.ordering() != AtomicOrdering.SEQ_CST) {
            return null;
        }
        b.fence(AtomicOrdering.ACQ_REL, load.syncScope());
        return b.insert(load.copy()).setAtomic(AtomicOrdering.ACQUIRE, load.syncScope());
    }

    /** Atomics on floats are optional in Vulkan, and there are none on less than a word. */
    private static boolean needsLoop(Instruction atomic) {
        if (!atomic.opcode().isMemoryAccess() || !atomic.isAtomic()) {
            return false;
        }
        Type type = atomic.accessType();
        return type.isVector()
                || (!type.isPointer() && type.bits() < Words.BITS)
                || (atomic.is(Opcode.ATOMICRMW)
                        && (atomic.atomicOperation().isFloat()
                                || AtomicAccesses.instruction(atomic.atomicOperation()) == null));
    }

    private static boolean accessesOddType(Instruction access) {
        return access.opcode().isMemoryAccess()
                && (access.accessType().scalar() == Type.I1
                        || !Legality.CORE.isLegal(access.accessType().scalar()));
    }

    private static @Nullable Value address(Builder b, Instruction gep) {
        if (!gep.is(Opcode.GETELEMENTPTR)) {
            return null;
        }
        Value address = b.ptrToInt(gep.operand(0), Type.I64);
        long[] strides = Address.strides(gep, b.dataLayout());
        for (int index = 1; index < strides.length; index++) {
            if (!(gep.operand(index) instanceof ConstantInt)) {
                address = b.add(address, b.mul(b.sextOrTrunc(gep.operand(index), Type.I64), strides[index]));
            }
        }
        long constant = Address.constantOffset(gep.sourceType(), gep.operands(), b.dataLayout());
        return b.intToPtr(Scalars.add(b, address, b.i64(constant)), gep.type());
    }

    private static boolean countsOtherThanWord(Instruction call) {
        return (call.is(Intrinsic.CTPOP) || call.is(Intrinsic.CTLZ) || call.is(Intrinsic.CTTZ))
                && call.type() != Type.I32;
    }

    private static boolean isArithmetic(Instruction instruction) {
        return instruction.opcode().isIntegerBinary()
                || (instruction.is(Opcode.ICMP) && !instruction.predicate().isEquality());
    }

    private static boolean hasOddScalar(Instruction instruction) {
        return !Legality.CORE.isLegal(instruction.type().scalar())
                || (instruction.operandCount() > 0
                        && !Legality.CORE.isLegal(instruction.operand(0).type().scalar()));
    }

    private static boolean isWide(Instruction instruction) {
        return hasOddScalar(instruction)
                && (instruction.type().bits() > Long.SIZE
                        || instruction.operand(0).type().bits() > Long.SIZE);
    }
}
