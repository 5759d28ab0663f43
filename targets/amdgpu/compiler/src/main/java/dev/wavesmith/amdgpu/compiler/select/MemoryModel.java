package dev.wavesmith.amdgpu.compiler.select;

import static dev.wavesmith.amdgpu.compiler.mir.Absent.OFF;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.BARRIER;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_BARRIER;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_BARRIER_SIGNAL;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_BARRIER_WAIT;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_WAITCNT;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_WAITCNT_VSCNT;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_WAIT_KMCNT;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_WAIT_LOADCNT;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_WAIT_LOADCNT_DSCNT;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_WAIT_SAMPLECNT;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_WAIT_STORECNT;

import dev.wavesmith.amdgpu.compiler.mir.AccessIdentity;
import dev.wavesmith.amdgpu.compiler.mir.AccessedMemory;
import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.WaitCounts;
import dev.wavesmith.ir.AtomicOrdering;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.internal.AmdgpuSpace;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The waits and cache operations that give atomics, fences and volatile accesses their meaning, by the code sequences of
 * the AMDGPU memory model.
 *
 * <p>A release writes back and waits for all earlier accesses. An acquire waits for its own access, and then drops what
 * the caches may hold that is stale.
 */
final class MemoryModel extends Selector {
    private static final Bits ALL_WAVES_OF_GROUP = Bits.ALL_ONES;

    private final CacheControl caches;

    /** Whether the function has any; null until a release asks. */
    private @Nullable Boolean hasLoadsIntoLds;

    MemoryModel(Selection selection) {
        super(selection);
        caches = selection.caches();
    }

    /** Gives a piece of an access its cache bits, and says how it may be reordered. */
    MachineInstruction describe(MachineInstruction piece, Instruction access, Pointer pointer, int bytes) {
        AccessedMemory.Kind kind = AccessedMemory.Kind.ORDERED;
        if (!piece.is(Flag.ATOMIC) && access.isSimple()) {
            boolean isInvariant = access.is(Opcode.LOAD) && selection.isInvariant(access);
            kind = isInvariant ? AccessedMemory.Kind.INVARIANT : AccessedMemory.Kind.PLAIN;
        }
        if (piece.unit().isVectorMemory()) {
            setCacheBits(piece, access);
        }
        if (pointer.addressSpace() == AmdgpuSpace.GDS) {
            piece.set(Field.GDS, 1).alsoReading(Registers.M0);
        }
        if (pointer.addressSpace() == AmdgpuSpace.FLAT && target.has(Feature.LDS_NEEDS_M0)) {
            // The limit in M0 also holds for a flat access that reaches LDS.
            builder.setM0(Bits.ALL_ONES);
            piece.alsoReading(Registers.M0);
        }
        return piece.setMemory(new AccessedMemory(
                pointer.addressSpace(),
                kind,
                pointer.base(),
                pointer.offset(),
                bytes,
                AccessIdentity.of(access),
                false));
    }

    private void setCacheBits(MachineInstruction piece, Instruction access) {
        if (access.isAtomic()) {
            caches.reach(piece, access.ordering() == AtomicOrdering.UNORDERED ? MemoryScope.WAVE : scope(access));
        } else {
            boolean canStream = !access.isVolatile() || target.has(Feature.TEMPORAL_HINTS);
            if (canStream && access.metadata("nontemporal") != null) {
                caches.stream(piece);
            }
            if (access.isVolatile()) {
                caches.bypass(piece);
                prepareFor(piece);
            }
        }
        if (piece.is(Flag.ATOMIC) && piece.operand(0) != OFF) {
            caches.askForOldValue(piece);
        }
    }

    /** Waits for what an access that is not atomic, and has its cache bits, must not overtake. */
    void prepareFor(MachineInstruction access) {
        if (caches.needsQuietMemory(access)) {
            builder.emit(S_WAIT_KMCNT, Bits.ZERO);
            waitFor(MemoryScope.SYSTEM, true);
        }
    }

    /** Volatile accesses take effect in order, so each is complete before the next starts. */
    void completeVolatile(boolean returnsValue) {
        waitFor(MemoryScope.SYSTEM, !returnsValue);
    }

    void before(Instruction access) {
        // Of the failure orderings, only seq_cst releases.
        boolean releases = access.isAtomic()
                && (access.ordering().releases()
                        || (access.is(Opcode.CMPXCHG)
                                && access.failureOrdering().releases()));
        if (releases) {
            if (!access.is(Opcode.LOAD)) {
                caches.writeBack(scope(access)).forEach(builder::add);
            }
            orderLoadsIntoLds(access);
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
            caches.invalidate(scope(access)).forEach(builder::add);
        } else if (access.isVolatile() && !access.isAtomic() && !isInLds(access)) {
            completeVolatile(returnsValue);
        }
    }

    void selectFence(Instruction fence) {
        MemoryScope scope = scope(fence);
        builder.append(new MachineInstruction(BARRIER));
        if (fence.ordering().releases()) {
            orderLoadsIntoLds(fence);
        }
        if (ordersOnlyLds(fence)) {
            if (scope != MemoryScope.WAVE) {
                waitForLds();
            }
            return;
        }
        if (fence.ordering().releases()) {
            caches.writeBack(scope).forEach(builder::add);
        }
        waitFor(scope, true);
        if (fence.ordering().acquires()) {
            caches.invalidate(scope).forEach(builder::add);
        }
    }

    /** The annotation is one tag or a list of them. Older front ends call it {@code amdgpu-as}. */
    private static boolean ordersOnlyLds(Instruction fence) {
        MetadataNode annotation = fence.metadata("mmra");
        boolean namesLds = false;
        for (int index = 0; annotation != null && index < annotation.operandCount(); index++) {
            MetadataNode tag = annotation.node(index) instanceof MetadataNode listed ? listed : annotation;
            if (tag.operandCount() == 2
                    && List.of("amdgpu-synchronize-as", "amdgpu-as").contains(tag.string(0))) {
                if (!tag.string(1).equals("local")) {
                    return false;
                }
                namesLds = true;
            }
        }
        return namesLds;
    }

    /**
     * A load into LDS writes it, but not in the order in which LDS serves its own accesses. So a release waits for the
     * earlier of these loads, and keeps the later from overtaking an LDS access, even where it needs no other wait.
     */
    private void orderLoadsIntoLds(Instruction release) {
        if (!target.has(Feature.LOAD_TO_LDS)) {
            return;
        }
        if (statedScope(release) != MemoryScope.WAVE) {
            builder.append(new MachineInstruction(GpuOpcode.WAIT_LDS_LOADS));
        }
        if (scope(release) == MemoryScope.WAVE && hasLoadsIntoLds()) {
            waitForLds();
        }
    }

    private boolean hasLoadsIntoLds() {
        if (hasLoadsIntoLds == null) {
            hasLoadsIntoLds = false;
            for (Instruction instruction : selection.function().instructions()) {
                hasLoadsIntoLds |=
                        instruction.is(Opcode.CALL) && instruction.intrinsic().loadsIntoLds();
            }
        }
        return hasLoadsIntoLds;
    }

    private void waitForLds() {
        WaitCounts none = WaitCounts.none(target.gpu());
        if (target.has(Feature.SPLIT_WAIT_COUNTERS)) {
            builder.emit(GpuOpcode.S_WAIT_DSCNT, Bits.ZERO);
        } else {
            builder.emit(S_WAITCNT, Bits.of(new WaitCounts(none.vm(), none.exp(), 0).pack(target.gpu())));
        }
    }

    /** The work-group's barrier, which some GPUs have only as its two halves. */
    void selectBarrier() {
        if (S_BARRIER.existsOn(target)) {
            builder.emit(S_BARRIER);
        } else {
            builder.emit(S_BARRIER_SIGNAL, ALL_WAVES_OF_GROUP);
            builder.emit(S_BARRIER_WAIT, ALL_WAVES_OF_GROUP);
        }
    }

    private static boolean isInLds(Instruction access) {
        return !access.is(Opcode.FENCE) && access.pointer().type().addressSpace() == AmdgpuSpace.LDS;
    }

    private MemoryScope statedScope(Instruction access) {
        return switch (access.syncScope()) {
            case "singlethread", "singlethread-one-as", "wavefront", "wavefront-one-as" -> MemoryScope.WAVE;
            case "workgroup", "workgroup-one-as" -> MemoryScope.WORKGROUP;
            case "agent", "agent-one-as", "cluster", "cluster-one-as" -> MemoryScope.AGENT;
            case "", "one-as" -> MemoryScope.SYSTEM;
            default -> throw builder.error("unknown synchronization scope '" + access.syncScope() + "'");
        };
    }

    private MemoryScope scope(Instruction access) {
        MemoryScope stated = statedScope(access);
        if (!isInLds(access) || stated == MemoryScope.WAVE) {
            return stated;
        }
        // LDS serves all waves in one order, so only the other address spaces need anything.
        return access.syncScope().endsWith("one-as") ? MemoryScope.WAVE : MemoryScope.WORKGROUP;
    }

    private void waitFor(MemoryScope scope, boolean includesStores) {
        if (scope == MemoryScope.WAVE) {
            return;
        }
        if (S_WAIT_LOADCNT.existsOn(target)) {
            builder.emit(GpuOpcode.S_WAIT_BVHCNT, Bits.ZERO);
            builder.emit(S_WAIT_SAMPLECNT, Bits.ZERO);
            builder.emit(S_WAIT_LOADCNT_DSCNT, Bits.ZERO);
            if (includesStores) {
                builder.emit(S_WAIT_STORECNT, Bits.ZERO);
            }
            return;
        }
        // Within one compute unit, vector memory is seen in the order in which it was issued.
        boolean waitsForVectorMemory = scope.includes(MemoryScope.AGENT)
                || target.has(Feature.WORKGROUP_PROCESSOR)
                || target.has(Feature.THREADGROUP_SPLIT_MODE);
        WaitCounts none = WaitCounts.none(target.gpu());
        WaitCounts counts = new WaitCounts(waitsForVectorMemory ? 0 : none.vm(), none.exp(), 0);
        builder.emit(S_WAITCNT, Bits.of(counts.pack(target.gpu())));
        if (includesStores && waitsForVectorMemory && target.has(Feature.STORE_COUNTER)) {
            builder.emit(S_WAITCNT_VSCNT, Registers.NULL, Bits.ZERO);
        }
    }
}
