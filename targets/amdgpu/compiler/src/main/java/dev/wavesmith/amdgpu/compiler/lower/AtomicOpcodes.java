package dev.wavesmith.amdgpu.compiler.lower;

import static dev.wavesmith.amdgpu.isa.GpuOpcode.DS_CMPSTORE_B32;

import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Operation;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.Unit;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Finds the instruction for an atomic operation. Their names are regular: a family, then the operation and its type.
 */
public final class AtomicOpcodes {
    private AtomicOpcodes() {}

    /** The instruction of a family for an {@code atomicrmw} or {@code cmpxchg}, or null if no GPU has it. */
    public static @Nullable GpuOpcode of(Instruction atomic, Unit family, Target target) {
        Type type = atomic.operand(1).type();
        int bits = (int) atomic.module().dataLayout().bits(type);
        String operation = nameOf(atomic);
        if (type.isVector()) {
            return packed(family, operation, type, atomic.hasUses());
        }
        return family == Unit.LDS
                ? inLds(operation, bits, atomic.hasUses(), target)
                : inMemory(family, operation, bits);
    }

    /** The operation as buffer and image intrinsics spell it. */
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
            case USUB_SAT -> "csub";
            default -> atomic.atomicOperation().keyword();
        };
    }

    /** A flat, global or buffer atomic, or null if no GPU has it. */
    public static @Nullable GpuOpcode inMemory(Unit family, String operation, int bits) {
        return Operation.named(family + "_ATOMIC_" + stem(operation) + "_" + type(operation) + bits);
    }

    /** The addition of two 16-bit floats at once, or null for any other operation on a vector. */
    public static @Nullable GpuOpcode packed(Unit family, String operation, Type type, boolean returns) {
        boolean isPair = type.lanes() == 2 && type.bits() == Integer.SIZE;
        String stem = family != Unit.LDS ? family + "_ATOMIC_PK_ADD_" : returns ? "DS_PK_ADD_RTN_" : "DS_PK_ADD_";
        return isPair && operation.equals("fadd")
                ? Operation.named(stem + (type.scalar() == Type.HALF ? "F16" : "BF16"))
                : null;
    }

    private static @Nullable GpuOpcode inLds(String operation, int bits, boolean returns, Target target) {
        String stem = switch (operation) {
            case "swap" -> "STOREXCHG";
            case "cmpswap" -> DS_CMPSTORE_B32.existsOn(target) ? "CMPSTORE" : "CMPST";
            default -> stem(operation);
        };
        return Operation.named(
                "DS_" + stem + (returns || operation.equals("swap") ? "_RTN_" : "_") + type(operation) + bits);
    }

    private static String stem(String operation) {
        return switch (operation) {
            case "smin", "umin", "fmin" -> "MIN";
            case "smax", "umax", "fmax" -> "MAX";
            case "fadd" -> "ADD";
            case "cond.sub.u32" -> "COND_SUB";
            default -> operation.toUpperCase(Locale.ROOT);
        };
    }

    private static char type(String operation) {
        return switch (operation) {
            case "swap", "cmpswap", "and", "or", "xor" -> 'B';
            case "smin", "smax" -> 'I';
            case "fadd", "fmin", "fmax" -> 'F';
            default -> 'U';
        };
    }
}
