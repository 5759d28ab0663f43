package dev.wavesmith.amdgpu.compiler.lower;

import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.OperandSpec;
import dev.wavesmith.amdgpu.isa.Operation;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.Unit;
import dev.wavesmith.amdgpu.isa.ValueType;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import org.jspecify.annotations.Nullable;

/** Finds the instruction for an atomic operation, which the instruction table lists as buffer intrinsics spell it. */
public final class AtomicOpcodes {
    private AtomicOpcodes() {}

    /** The instruction of a family for an {@code atomicrmw} or {@code cmpxchg}, or null if no GPU has it. */
    public static @Nullable GpuOpcode of(Instruction atomic, Unit family, Target target) {
        Type type = atomic.operand(1).type();
        int bits = (int) atomic.module().dataLayout().bits(type);
        return of(
                nameOf(atomic),
                family,
                type.isPointer() ? bits == Long.SIZE ? Type.I64 : Type.I32 : type,
                atomic.hasUses(),
                target);
    }

    /** The target's instruction, or else another GPU's, or null. In LDS, one that gives the old value is another one. */
    public static @Nullable GpuOpcode of(String operation, Unit family, Type type, boolean returns, Target target) {
        GpuOpcode found = null;
        for (GpuOpcode opcode : Operation.implementing("atomic." + operation)) {
            boolean returnsRightly =
                    family != Unit.LDS || operation.equals("swap") || returns == (opcode.resultCount() > 0);
            if (opcode.unit() == family
                    && returnsRightly
                    && takes(opcode, operation, type)
                    && (found == null || opcode.existsOn(target))) {
                found = opcode;
            }
        }
        return found;
    }

    private static boolean takes(GpuOpcode opcode, String operation, Type type) {
        OperandSpec data = opcode.operand(opcode.operandIndex(Slot.DATA));
        if (data.type() == ValueType.PACKED_F16 || data.type() == ValueType.PACKED_BF16) {
            return type.lanes() == 2
                    && type.scalar() == (data.type() == ValueType.PACKED_F16 ? Type.HALF : Type.BFLOAT);
        }
        // Outside LDS, the new value and the expected one are a single operand.
        int values = operation.equals("cmpswap") && opcode.unit() != Unit.LDS ? 2 : 1;
        return !type.isVector() && data.dwords() * Integer.SIZE == values * type.bits();
    }

    static String nameOf(Instruction atomic) {
        if (atomic.is(Opcode.CMPXCHG)) {
            return "cmpswap";
        }
        return switch (atomic.atomicOperation()) {
            case XCHG -> "swap";
            case MAX -> "smax";
            case MIN -> "smin";
            case UINC_WRAP -> "inc";
            case UDEC_WRAP -> "dec";
            case USUB_SAT -> "sub.clamp.u32";
            case USUB_COND -> "cond.sub.u32";
            default -> atomic.atomicOperation().keyword();
        };
    }
}
