package dev.wavesmith.amdgpu.lower;

import static dev.wavesmith.isa.GpuOpcode.DS_ADD_F32;
import static dev.wavesmith.isa.GpuOpcode.DS_ADD_F64;
import static dev.wavesmith.isa.GpuOpcode.GLOBAL_ATOMIC_ADD_F32;
import static dev.wavesmith.isa.GpuOpcode.GLOBAL_ATOMIC_ADD_F64;
import static dev.wavesmith.isa.GpuOpcode.GLOBAL_ATOMIC_MIN_F32;
import static dev.wavesmith.isa.GpuOpcode.GLOBAL_ATOMIC_MIN_F64;

import dev.wavesmith.amdgpu.abi.AddressSpace;
import dev.wavesmith.amdgpu.abi.FloatMode;
import dev.wavesmith.ir.AtomicOrdering;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.GpuOpcode;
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
    public boolean handles(Opcode opcode) {
        return opcode.isMemoryAccess();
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
        return switch (atomic.atomicOperation()) {
            case XCHG, ADD, SUB, AND, OR, XOR, MAX, MIN, UMAX, UMIN, UINC_WRAP, UDEC_WRAP -> true;
            case FMIN, FMAX ->
                isIn(atomic, AddressSpace.LDS) || worksInGlobal(atomic, GLOBAL_ATOMIC_MIN_F32, GLOBAL_ATOMIC_MIN_F64);
            case FADD ->
                isIn(atomic, AddressSpace.LDS)
                        ? (type == Type.FLOAT ? DS_ADD_F32 : DS_ADD_F64).existsOn(target)
                        : mayFlush(atomic) && worksInGlobal(atomic, GLOBAL_ATOMIC_ADD_F32, GLOBAL_ATOMIC_ADD_F64);
            case NAND, FSUB, FMAXIMUM, FMINIMUM, USUB_COND, USUB_SAT -> false;
        };
    }

    private static boolean isIn(Instruction atomic, int space) {
        return atomic.pointer().type().addressSpace() == space;
    }

    /** A float atomic does nothing in fine-grained host memory, and the first ones gave no old value. */
    private boolean worksInGlobal(Instruction atomic, GpuOpcode forFloat, GpuOpcode forDouble) {
        return isIn(atomic, AddressSpace.GLOBAL)
                && atomic.metadata("amdgpu.no.fine.grained.memory") != null
                && (atomic.type() == Type.FLOAT ? forFloat : forDouble).existsOn(target)
                && !(atomic.hasUses() && target.has(Feature.FLOAT_ATOMICS_RETURN_NOTHING));
    }

    /** On some GPUs the addition of floats in memory flushes denormals whatever the mode. */
    private static boolean mayFlush(Instruction atomic) {
        return atomic.type() != Type.FLOAT
                || atomic.metadata("amdgpu.ignore.denormal.mode") != null
                || FloatMode.of(atomic.function()).singleDenormals().flushes();
    }
}
