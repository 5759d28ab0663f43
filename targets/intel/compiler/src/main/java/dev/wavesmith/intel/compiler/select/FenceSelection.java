package dev.wavesmith.intel.compiler.select;

import dev.wavesmith.intel.compiler.abi.KernelHandles;
import dev.wavesmith.intel.compiler.mir.KernelInstruction;
import dev.wavesmith.intel.compiler.mir.MemoryMessages;
import dev.wavesmith.intel.isa.DataType;
import dev.wavesmith.intel.isa.MemoryOperation;
import dev.wavesmith.intel.isa.MessageDescriptor;
import dev.wavesmith.intel.isa.Subfunction;
import dev.wavesmith.intel.isa.XeGpu;
import dev.wavesmith.intel.isa.XeOpcode;
import dev.wavesmith.intel.isa.XeOperand;
import dev.wavesmith.intel.isa.zebin.KernelInfo;
import dev.wavesmith.ir.AtomicOrdering;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import java.util.List;

/** Fences and barriers, with the scopes and the flushes that Intel's compiler gives them. */
final class FenceSelection {
    private static final int FENCE = MessageDescriptor.OPERATION.with(MemoryOperation.FENCE.number());
    private static final int GPU_SCOPE = MessageDescriptor.FENCE_SCOPE.with(3);
    private static final int EVICT = MessageDescriptor.FENCE_FLUSH.with(1);
    private static final int INVALIDATE = MessageDescriptor.FENCE_FLUSH.with(2);

    /** A barrier's payload says in its third dword that only running threads count, and how many there are. */
    private static final int BARRIER_OFFSET = 8;

    private static final int RUNNING_THREADS_ONLY = 0x100;
    private static final int THREAD_COUNT_BYTE = 11;

    private final RegionBuilder b;

    FenceSelection(RegionBuilder b) {
        this.b = b;
    }

    void before(Instruction atomic) {
        fence(atomic.syncScope(), false, releases(atomic.ordering()));
    }

    void after(Instruction atomic) {
        boolean mayFailAcquiring = atomic.is(Opcode.CMPXCHG) && acquires(atomic.failureOrdering());
        fence(
                atomic.syncScope(),
                acquires(atomic.ordering()) || mayFailAcquiring,
                atomic.ordering() == AtomicOrdering.SEQ_CST);
    }

    private static boolean acquires(AtomicOrdering ordering) {
        return ordering == AtomicOrdering.ACQUIRE
                || ordering == AtomicOrdering.ACQ_REL
                || ordering == AtomicOrdering.SEQ_CST;
    }

    private static boolean releases(AtomicOrdering ordering) {
        return ordering == AtomicOrdering.RELEASE
                || ordering == AtomicOrdering.ACQ_REL
                || ordering == AtomicOrdering.SEQ_CST;
    }

    void fence(Instruction fence) {
        boolean followsBarrier = fence.previous() instanceof Instruction previous && previous.is(Intrinsic.XE_BARRIER);
        // A work-group shares its first cache, and nothing has moved past the barrier.
        if (followsBarrier && fence.ordering() == AtomicOrdering.ACQUIRE && isWithinGroup(fence.syncScope())) {
            return;
        }
        fence(fence.syncScope(), acquires(fence.ordering()), releases(fence.ordering()));
        // Not even the work-item that writes a texel sees it without this.
        if (KernelHandles.readsItsWrites(b.code.kernel())) {
            b.await(signal(Subfunction.TGM, FENCE | GPU_SCOPE | EVICT));
        }
    }

    private static boolean isWithinGroup(String scope) {
        return switch (scope) {
            case "singlethread", "subgroup", "wavefront", "workgroup" -> true;
            default -> false;
        };
    }

    /** Waits for the thread's accesses of both kinds of memory. To acquire from other groups, it also empties the cache. */
    private void fence(String scope, boolean acquires, boolean releases) {
        if ((acquires || releases) && !scope.equals("singlethread")) {
            int reach = isWithinGroup(scope) ? 0 : GPU_SCOPE | (acquires ? INVALIDATE : 0);
            List.of(signal(Subfunction.SLM, FENCE), signal(Subfunction.UGM, FENCE | reach))
                    .forEach(b::await);
        }
    }

    private XeOperand signal(Subfunction unit, int descriptor) {
        XeOperand answer = b.payload(XeGpu.REGISTER_BYTES, DataType.UD, true);
        b.add(MemoryMessages.signal(unit, descriptor, answer, MemoryMessages.HEADER));
        return answer;
    }

    void barrier() {
        XeOperand payload = b.payload(XeGpu.REGISTER_BYTES, DataType.UD, true);
        b.emit(XeOpcode.MOV, payload.plus(BARRIER_OFFSET), XeOperand.immediate(DataType.UD, RUNNING_THREADS_ONLY));
        XeOperand counts = payload.as(DataType.UB).withStride(1).plus(BARRIER_OFFSET + Short.BYTES);
        b.add(KernelInstruction.unmasked(
                XeOpcode.MOV, 2, counts, MemoryMessages.HEADER.as(DataType.UB).plus(THREAD_COUNT_BYTE)));
        b.add(MemoryMessages.signal(Subfunction.GTWY, MessageDescriptor.GATEWAY_BARRIER, XeOperand.NULL, payload));
        KernelInstruction wait =
                KernelInstruction.unmasked(XeOpcode.SYNC, 1, XeOperand.NULL, XeOperand.immediate(DataType.UD, 0));
        b.add(wait).with(KernelInstruction.Effect.ORDERS).setFunction(Subfunction.BAR);
        b.code.resources().need(KernelInfo.Need.BARRIER);
    }
}
