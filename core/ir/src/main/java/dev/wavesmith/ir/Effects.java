package dev.wavesmith.ir;

import dev.wavesmith.ir.internal.ImageAccess;
import dev.wavesmith.ir.internal.Marker;

/** What an instruction may do besides computing its result. {@link Instruction} offers these as methods. */
final class Effects {
    private Effects() {}

    static MemoryEffect memory(Instruction instruction) {
        return switch (instruction.opcode()) {
            case LOAD -> isOrdered(instruction) ? MemoryEffect.READ_WRITE : MemoryEffect.READ;
            case STORE -> isOrdered(instruction) ? MemoryEffect.READ_WRITE : MemoryEffect.WRITE;
            case ATOMICRMW, CMPXCHG, FENCE, VA_ARG -> MemoryEffect.READ_WRITE;
            case CALL -> memoryOfCall(instruction);
            default -> MemoryEffect.NONE;
        };
    }

    private static boolean isOrdered(Instruction access) {
        return access.isVolatile() || (access.isAtomic() && access.ordering() != AtomicOrdering.UNORDERED);
    }

    private static MemoryEffect memoryOfCall(Instruction call) {
        Intrinsic intrinsic = call.intrinsic();
        if (intrinsic.isKnown()) {
            return intrinsic.memoryEffect();
        }
        if (call.callee() instanceof InlineAsm asm && asm.hasSideEffects()) {
            return MemoryEffect.READ_WRITE;
        }
        MemoryEffect effect = call.attributeList().function().memoryEffect();
        return call.callee() instanceof Function callee
                ? effect.and(callee.attributes().memoryEffect())
                : effect;
    }

    /**
     * Expects a call that writes nothing. Unless it promises to return, it may be what keeps the program from the code behind
     * it, as a panic handler that spins does.
     */
    static boolean mayLoopForever(Instruction call) {
        return call.intrinsic() == Intrinsic.NONE
                && !(call.callee() instanceof InlineAsm)
                && !call.hasAttribute(Marker.WILLRETURN)
                && !call.hasAttribute(Marker.MUSTPROGRESS);
    }

    static boolean isConvergent(Instruction instruction) {
        if (instruction.opcode() != Opcode.CALL) {
            return false;
        }
        Intrinsic intrinsic = instruction.intrinsic();
        if (intrinsic.isKnown()) {
            return intrinsic.isConvergent()
                    || (intrinsic.isImage() && ImageAccess.of(instruction).takesDerivatives());
        }
        return intrinsic == Intrinsic.UNKNOWN || instruction.hasAttribute(Marker.CONVERGENT);
    }

    static boolean isSpeculatable(Instruction instruction) {
        Opcode opcode = instruction.opcode();
        return switch (opcode) {
            case UDIV, UREM -> instruction.operand(1) instanceof ConstantInt divisor && !divisor.isZero();
            case SDIV, SREM ->
                instruction.operand(1) instanceof ConstantInt divisor && !divisor.isZero() && !divisor.isAllOnes();
            case CALL -> instruction.intrinsic().isSpeculatable();
            case PHI, ALLOCA, FENCE, VA_ARG -> false;
            default -> !opcode.isTerminator() && !opcode.isMemoryAccess();
        };
    }
}
