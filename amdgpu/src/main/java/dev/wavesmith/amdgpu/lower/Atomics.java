package dev.wavesmith.amdgpu.lower;

import dev.wavesmith.ir.AtomicOrdering;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.optimizer.legalize.AtomicLoops;
import dev.wavesmith.optimizer.legalize.Expansion;
import org.jspecify.annotations.Nullable;

/** Leaves the atomic operations that the GPU has for their address space, and expands the others. */
final class Atomics implements Expansion {
    private final Target target;
    private final AtomicLoops loops = new AtomicLoops();

    Atomics(Target target) {
        this.target = target;
    }

    @Override
    public @Nullable Value expand(Builder b, Instruction access) {
        if (!access.opcode().isMemoryAccess() || !access.isAtomic()) {
            return null;
        }
        boolean updates = access.is(Opcode.ATOMICRMW) || access.is(Opcode.CMPXCHG);
        if (access.pointer().type().addressSpace() == AddressSpace.PRIVATE) {
            if (updates) {
                return AtomicLoops.withoutContention(b, access);
            }
            access.setAtomic(AtomicOrdering.NOT_ATOMIC, "");
            return null;
        }
        return updates && !isNative(access, b.dataLayout()) ? loops.expand(b, access) : null;
    }

    private boolean isNative(Instruction atomic, DataLayout layout) {
        Type type = atomic.operand(1).type();
        long bits = layout.bits(type);
        if (type.isVector() || (bits != Integer.SIZE && bits != Long.SIZE) || atomic.alignment() * Byte.SIZE < bits) {
            return false;
        }
        if (atomic.is(Opcode.CMPXCHG)) {
            return true;
        }
        boolean onChip = atomic.pointer().type().addressSpace() == AddressSpace.LOCAL;
        return switch (atomic.atomicOperation()) {
            case XCHG, ADD, SUB, AND, OR, XOR, MAX, MIN, UMAX, UMIN, UINC_WRAP, UDEC_WRAP -> true;
            case FMIN, FMAX -> onChip;
            case FADD -> onChip && type == Type.FLOAT && target.has(Feature.LDS_ATOMIC_FADD);
            case NAND, FSUB, FMAXIMUM, FMINIMUM, USUB_COND, USUB_SAT -> false;
        };
    }
}
