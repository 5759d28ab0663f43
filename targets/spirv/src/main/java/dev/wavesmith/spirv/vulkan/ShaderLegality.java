package dev.wavesmith.spirv.vulkan;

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
import dev.wavesmith.spirv.shader.ShaderIntrinsics;
import dev.wavesmith.spirv.translate.AtomicAccesses;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What {@code ShaderTranslator} knows: scalars of 1, 8, 16, 32 and 64 bits, vectors next to loads and stores, address
 * arithmetic on integers, and the intrinsics that {@code GLSL.std.450} has.
 */
public final class ShaderLegality implements TargetLegality {
    private static final int LONGEST_UNROLLED_COPY = 128;

    /** What has to go before memory is pooled, because it hides accesses or lets pointers escape. */
    public static Pass onMemory() {
        return new ExpandOperations(
                "lower-accesses",
                new Hints(),
                new MemoryIntrinsics(Words.BYTES, LONGEST_UNROLLED_COPY),
                new VectorIntrinsics(),
                ShaderLegality::privateAtomic,
                new AtomicLoops().when(ShaderLegality::needsLoop),
                new WordAccesses((_, _) -> Long.BYTES).when(ShaderLegality::accessesOddType));
    }

    @Override
    public boolean lacks(Family family, Instruction instruction) {
        return switch (family) {
            // These were expanded before memory was pooled.
            case ACROSS_LANES, ACCESS -> false;
            case BOOLEAN_ARITHMETIC -> isArithmetic(instruction);
            case POINTER_CAST -> true;
            case INTRINSIC_WIDTH -> hasOddScalar(instruction) || countsOtherThanWord(instruction);
            case DIVISION, WIDE_CONVERSION -> isWide(instruction);
            case FLOAT_FORMAT -> hasOddScalar(instruction);
            case INTEGER_INTRINSIC, FLOAT_INTRINSIC -> !ShaderIntrinsics.translates(instruction);
        };
    }

    @Override
    public boolean holdsScalar(Type type) {
        return Legality.isLegal(type);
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
        return List.of(ShaderLegality::address, new ExactFloats().when(call -> !hasOddFloat(call)));
    }

    /** Such a float is promoted first. */
    private static boolean hasOddFloat(Instruction call) {
        return call.operandCount() > 0
                && call.operand(0).type().isFloat()
                && !Legality.isLegal(call.operand(0).type());
    }

    static @Nullable Value privateAtomic(Builder b, Instruction access) {
        if (!access.opcode().isMemoryAccess() || !access.isAtomic() || Spaces.of(access.pointer()) != Spaces.PRIVATE) {
            return null;
        }
        return switch (access.opcode()) {
            case LOAD -> b.load(access.type(), access.pointer(), access.alignment());
            case STORE -> b.store(access.operand(0), access.pointer(), access.alignment());
            default -> AtomicLoops.withoutContention(b, access);
        };
    }

    /** Atomics on floats are optional in Vulkan, and there are none on less than a word. */
    private static boolean needsLoop(Instruction atomic) {
        if (!atomic.is(Opcode.ATOMICRMW) && !atomic.is(Opcode.CMPXCHG)) {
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
                        || !Legality.isLegal(access.accessType().scalar()));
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
        return !Legality.isLegal(instruction.type().scalar())
                || (instruction.operandCount() > 0
                        && !Legality.isLegal(instruction.operand(0).type().scalar()));
    }

    private static boolean isWide(Instruction instruction) {
        return hasOddScalar(instruction)
                && (instruction.type().bits() > Long.SIZE
                        || instruction.operand(0).type().bits() > Long.SIZE);
    }
}
