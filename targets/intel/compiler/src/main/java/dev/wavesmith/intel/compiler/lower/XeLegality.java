package dev.wavesmith.intel.compiler.lower;

import dev.wavesmith.intel.isa.MemoryOperation;
import dev.wavesmith.intel.isa.XeGpu;
import dev.wavesmith.ir.AtomicOperation;
import dev.wavesmith.ir.AtomicOrdering;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.AddressSpaces;
import dev.wavesmith.optimizer.legalize.AtomicLoops;
import dev.wavesmith.optimizer.legalize.Expansion;
import dev.wavesmith.optimizer.legalize.ReciprocalDivision;
import dev.wavesmith.optimizer.legalize.SignificantBits;
import dev.wavesmith.optimizer.legalize.TargetLegality;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The types and operations that Xe2 has. */
public final class XeLegality implements TargetLegality {
    /** A message moves at most eight registers. */
    public static final int WIDEST_ACCESS_BYTES = 8 * XeGpu.REGISTER_BYTES / XeGpu.CHANNELS;

    private static final Map<AtomicOperation, MemoryOperation> ATOMICS = Map.of(
            AtomicOperation.XCHG, MemoryOperation.EXCHANGE,
            AtomicOperation.ADD, MemoryOperation.ADD,
            AtomicOperation.SUB, MemoryOperation.SUBTRACT,
            AtomicOperation.AND, MemoryOperation.AND,
            AtomicOperation.OR, MemoryOperation.OR,
            AtomicOperation.XOR, MemoryOperation.XOR,
            AtomicOperation.MIN, MemoryOperation.SIGNED_MINIMUM,
            AtomicOperation.MAX, MemoryOperation.SIGNED_MAXIMUM,
            AtomicOperation.UMIN, MemoryOperation.UNSIGNED_MINIMUM,
            AtomicOperation.UMAX, MemoryOperation.UNSIGNED_MAXIMUM);

    /** The message for an {@code atomicrmw}, if there is one. Local memory only compares and exchanges 64 bits. */
    public static @Nullable MemoryOperation operationOf(Instruction atomic) {
        long size = atomic.module().dataLayout().storeSize(atomic.type());
        AddressSpaces.Region region = AddressSpaces.SPIR.region(atomic.pointer());
        boolean isGlobal = region == AddressSpaces.Region.GLOBAL;
        if (atomic.type().isVector()
                || atomic.alignment() < size
                || (size != Integer.BYTES && (size != Long.BYTES || !isGlobal))) {
            return null;
        }
        boolean addsSingles =
                atomic.atomicOperation() == AtomicOperation.FADD && atomic.type() == Type.FLOAT && isGlobal;
        return addsSingles ? MemoryOperation.FLOAT_ADD : ATOMICS.get(atomic.atomicOperation());
    }

    /** Whether an intrinsic on integers is one or two instructions. */
    public static boolean isWordInstruction(Instruction call) {
        return call.type() == Type.I32
                && switch (call.intrinsic()) {
                    case SMIN, SMAX, UMIN, UMAX, ABS, CTPOP, CTLZ, CTTZ, BITREVERSE -> true;
                    case FSHR -> call.operand(0) == call.operand(1);
                    default -> false;
                };
    }

    @Override
    public boolean lacks(Family family, Instruction instruction) {
        return switch (family) {
            case INTEGER_INTRINSIC -> !isWordInstruction(instruction);
            // A conversion saturates, and gives zero for a NaN.
            case FLOAT_INTRINSIC ->
                instruction.type() != Type.I32
                        || !(instruction.is(Intrinsic.FPTOSI_SAT) || instruction.is(Intrinsic.FPTOUI_SAT));
            case WIDE_CONVERSION ->
                instruction.type().bits() > Long.SIZE
                        || instruction.operand(0).type().bits() > Long.SIZE;
            default -> true;
        };
    }

    @Override
    public boolean holdsScalar(Type type) {
        return !type.isInteger() || type == Type.I1 || type == Type.I32 || type == Type.I64;
    }

    @Override
    public boolean hasCarries() {
        return false;
    }

    @Override
    public int widestAccess(int addressSpace, long alignment) {
        return alignment < Integer.BYTES ? (int) alignment : WIDEST_ACCESS_BYTES;
    }

    @Override
    public List<Expansion> rulesForWholeValues() {
        return List.of(XeLegality::atomic);
    }

    private static @Nullable Value atomic(Builder b, Instruction access) {
        if (!access.opcode().isMemoryAccess() || !access.isAtomic()) {
            return null;
        }
        AddressSpaces.Region region = AddressSpaces.SPIR.region(access.pointer());
        if (region == AddressSpaces.Region.PRIVATE || region == AddressSpaces.Region.CONSTANT) {
            return AtomicLoops.withoutContention(b, access);
        }
        // An aligned access is atomic, and a compare-and-exchange is all that local memory has for 64 bits.
        boolean isWideLocal =
                region == AddressSpaces.Region.LOCAL && b.dataLayout().storeSize(access.accessType()) == Long.BYTES;
        if (isWideLocal && (access.is(Opcode.LOAD) || access.is(Opcode.STORE))) {
            b.fence(AtomicOrdering.ACQ_REL, access.syncScope());
            Value plain = b.insert(
                    access.copy().setAtomic(AtomicOrdering.NOT_ATOMIC, "").addFlags(Flags.VOLATILE));
            b.fence(AtomicOrdering.ACQ_REL, access.syncScope());
            return plain;
        }
        return access.is(Opcode.ATOMICRMW) && operationOf(access) != null ? null : new AtomicLoops().expand(b, access);
    }

    @Override
    public List<Expansion> rulesForScalars(SignificantBits significantBits) {
        return List.of(new ReciprocalDivision(significantBits, Intrinsic.XE_INVERSE), new XeFloatRules());
    }
}
