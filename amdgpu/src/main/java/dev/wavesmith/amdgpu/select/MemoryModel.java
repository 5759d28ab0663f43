package dev.wavesmith.amdgpu.select;

import static dev.wavesmith.isa.GpuOpcode.BARRIER;
import static dev.wavesmith.isa.GpuOpcode.BUFFER_GL0_INV;
import static dev.wavesmith.isa.GpuOpcode.BUFFER_GL1_INV;
import static dev.wavesmith.isa.GpuOpcode.BUFFER_WBINVL1;
import static dev.wavesmith.isa.GpuOpcode.BUFFER_WBINVL1_VOL;
import static dev.wavesmith.isa.GpuOpcode.S_WAITCNT;
import static dev.wavesmith.isa.GpuOpcode.S_WAITCNT_VSCNT;

import dev.wavesmith.amdgpu.mir.Bits;
import dev.wavesmith.amdgpu.mir.MachineInstruction;
import dev.wavesmith.amdgpu.mir.MemoryAccess;
import dev.wavesmith.amdgpu.mir.Registers;
import dev.wavesmith.ir.AtomicOrdering;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Field;
import dev.wavesmith.isa.Flag;
import dev.wavesmith.isa.WaitCounts;

/**
 * The waits, cache bits and invalidations that give atomics, fences and volatile accesses their meaning, by the code
 * sequences of the AMDGPU memory model.
 *
 * <p>A release waits for all earlier accesses. An acquire waits for its own access, and then drops the caches that
 * are not shared by the whole scope. The waves of a work-group share the first cache unless they may run on both halves
 * of a work-group processor.
 */
final class MemoryModel extends Selector {
    private enum Scope {
        WAVE,
        WORKGROUP,
        /** The agent or the system, which these GPUs treat alike. */
        DEVICE
    }

    MemoryModel(Selection selection) {
        super(selection);
    }

    /** Gives a piece of an access its cache bits, and says how it may be reordered. */
    MachineInstruction describe(MachineInstruction piece, Instruction access, Pointer pointer, int bytes) {
        MemoryAccess.Kind kind = MemoryAccess.Kind.ORDERED;
        if (access.opcode() != Opcode.ATOMICRMW && access.opcode() != Opcode.CMPXCHG && access.isSimple()) {
            boolean isInvariant = access.is(Opcode.LOAD) && selection.isInvariant(access);
            kind = isInvariant ? MemoryAccess.Kind.INVARIANT : MemoryAccess.Kind.PLAIN;
        }
        if (piece.unit().isVectorMemory() && !piece.is(Flag.ATOMIC)) {
            setCacheBits(piece, access);
        }
        return piece.setMemory(new MemoryAccess(pointer.addressSpace(), kind, pointer.base(), pointer.offset(), bytes));
    }

    private void setCacheBits(MachineInstruction piece, Instruction access) {
        boolean hasSecondLevel = target.has(Feature.GL1_CACHE);
        boolean isLoad = access.is(Opcode.LOAD);
        if (isLoad && (access.isVolatile() || (access.isAtomic() && needsInvalidation(scope(access))))) {
            boolean passesAll = access.isVolatile() || scope(access) == Scope.DEVICE;
            piece.set(Field.GLC, 1);
            piece.set(Field.DLC, passesAll && target.has(Feature.COHERENT_LOAD_NEEDS_DLC) ? 1 : 0);
        } else if (access.isSimple() && access.metadata("nontemporal") != null) {
            piece.set(Field.SLC, 1).set(Field.GLC, hasSecondLevel && isLoad ? 0 : 1);
        }
    }

    void before(Instruction access) {
        if (access.isAtomic() && (access.ordering().releases() || access.ordering() == AtomicOrdering.SEQ_CST)) {
            waitFor(scope(access), true);
        }
    }

    void after(Instruction access) {
        boolean returnsValue = access.is(Opcode.LOAD) || access.hasUses();
        boolean acquires = access.isAtomic()
                && !access.is(Opcode.STORE)
                && (access.ordering().acquires()
                        || (access.is(Opcode.CMPXCHG)
                                && access.failureOrdering().acquires()));
        if (acquires) {
            waitFor(scope(access), !returnsValue);
            invalidate(scope(access));
        } else if (access.isVolatile()
                && !access.isAtomic()
                && access.pointer().type().addressSpace() != MemoryAccess.LDS) {
            waitFor(Scope.DEVICE, !returnsValue);
        }
    }

    void selectFence(Instruction fence) {
        Scope scope = scope(fence);
        builder.append(new MachineInstruction(BARRIER));
        waitFor(scope, true);
        if (fence.ordering().acquires()) {
            invalidate(scope);
        }
    }

    private Scope scope(Instruction access) {
        return switch (access.syncScope()) {
            case "singlethread", "singlethread-one-as", "wavefront", "wavefront-one-as" -> Scope.WAVE;
            case "workgroup", "workgroup-one-as" -> Scope.WORKGROUP;
            case "", "one-as", "agent", "agent-one-as", "cluster", "cluster-one-as" ->
                !access.is(Opcode.FENCE) && access.pointer().type().addressSpace() == MemoryAccess.LDS
                        ? Scope.WORKGROUP
                        : Scope.DEVICE;
            default -> throw builder.error("unknown synchronization scope '" + access.syncScope() + "'");
        };
    }

    private boolean needsInvalidation(Scope scope) {
        return scope == Scope.DEVICE || (scope == Scope.WORKGROUP && !target.cuMode());
    }

    private void waitFor(Scope scope, boolean includesStores) {
        if (scope == Scope.WAVE) {
            return;
        }
        boolean waitsForVectorMemory = scope == Scope.DEVICE || target.has(Feature.WORKGROUP_PROCESSOR);
        WaitCounts none = WaitCounts.none(target.gpu());
        WaitCounts counts = new WaitCounts(waitsForVectorMemory ? 0 : none.vm(), none.exp(), 0);
        builder.emit(S_WAITCNT, Bits.of(counts.pack(target.gpu())));
        if (includesStores && waitsForVectorMemory && target.has(Feature.STORE_COUNTER)) {
            builder.emit(S_WAITCNT_VSCNT, Registers.NULL, Bits.ZERO);
        }
    }

    private void invalidate(Scope scope) {
        if (!needsInvalidation(scope)) {
            return;
        }
        if (!target.has(Feature.GL1_CACHE)) {
            builder.emit(selection.platform().isHsa() ? BUFFER_WBINVL1_VOL : BUFFER_WBINVL1);
            return;
        }
        if (scope == Scope.DEVICE) {
            builder.emit(BUFFER_GL1_INV);
        }
        builder.emit(BUFFER_GL0_INV);
    }
}
