package dev.wavesmith.amdgpu.compiler.select;

import dev.wavesmith.amdgpu.compiler.frame.Convention;
import dev.wavesmith.amdgpu.compiler.frame.ScratchAccess;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.MemoryOpcodes;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Unit;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.internal.AmdgpuSpace;

/** Cuts a load or store into the pieces that vector memory instructions can move. */
final class Pieces extends Selector {
    /** The largest element offset that a paired LDS access holds. */
    private static final int PAIR_OFFSET_LIMIT = 255;

    Pieces(Selection selection) {
        super(selection);
    }

    int bytes(Instruction access) {
        int bits = access.accessType().isAggregate() ? 0 : values.bits(access.accessType());
        if (bits != Byte.SIZE && bits != Short.SIZE && (bits == 0 || bits % Integer.SIZE != 0)) {
            throw selection.cannotSelect(access);
        }
        return bits / Byte.SIZE;
    }

    MemoryOpcodes opcodes(Instruction access) {
        int addressSpace = access.pointer().type().addressSpace();
        return switch (addressSpace) {
            case AmdgpuSpace.FLAT -> MemoryOpcodes.FLAT;
            case AmdgpuSpace.GLOBAL, AmdgpuSpace.CONSTANT, AmdgpuSpace.CONSTANT_32_BIT ->
                MemoryOpcodes.ofGlobalMemory(target);
            case AmdgpuSpace.LDS -> MemoryOpcodes.LDS;
            case AmdgpuSpace.GDS -> {
                if (!target.has(Feature.GDS)) {
                    throw builder.lacks("GDS", gpu -> gpu.has(Feature.GDS));
                }
                yield MemoryOpcodes.LDS;
            }
            case AmdgpuSpace.PRIVATE -> ScratchAccess.opcodes(target);
            default -> throw builder.error("cannot access memory in address space " + addressSpace);
        };
    }

    /** The size of the piece that starts {@code done} bytes in. */
    int next(Instruction access, int done) {
        int left = Math.min(bytes(access) - done, MemoryOpcodes.WIDEST_BYTES);
        left = opcodes(access).store(left).existsOn(target) || left == MemoryOpcodes.WIDEST_BYTES
                ? left
                : Integer.highestOneBit(left);
        long alignment = DataLayout.alignmentAt(access.alignment(), done);
        return switch (access.pointer().type().addressSpace()) {
            case AmdgpuSpace.FLAT ->
                goesByDwords(access) || isMisalignedForLds(alignment, left) ? Math.min(left, Integer.BYTES) : left;
            case AmdgpuSpace.PRIVATE -> Math.min(left, ScratchAccess.widestBytes(target));
            case AmdgpuSpace.LDS, AmdgpuSpace.GDS ->
                alignment >= MemoryOpcodes.WIDEST_BYTES
                        ? left
                        : Math.min(Integer.highestOneBit(left), 2 * (int) Math.max(alignment, Integer.BYTES));
            default -> left;
        };
    }

    /**
     * Whether a flat access may reach scratch memory, where the lanes' dwords are interleaved, on a GPU that does not
     * allow for that. An entry point can have such a pointer only once it has a stack.
     */
    private boolean goesByDwords(Instruction access) {
        return !target.has(Feature.WIDE_FLAT_SCRATCH_ACCESS)
                && !access.isAtomic()
                && (!Convention.isEntry(selection.function())
                        || selection.machineFunction().frame().usesScratch());
    }

    private boolean isMisalignedForLds(long alignment, int bytes) {
        return target.has(Feature.LDS_MISALIGNED_BUG) && !target.cuMode() && alignment < bytes;
    }

    /** Whether a piece of LDS is aligned only to half its size, or is too wide for the GPU, so that it takes an instruction with two addresses. */
    boolean isLdsPair(Instruction access, int done, int bytes) {
        return opcodes(access).store(bytes).unit() == Unit.LDS
                && bytes > Integer.BYTES
                && (DataLayout.alignmentAt(access.alignment(), done) < bytes
                        || !MemoryOpcodes.LDS.store(bytes).existsOn(target));
    }

    static int pairLimit(int bytes) {
        return (PAIR_OFFSET_LIMIT - 1) * (bytes / 2);
    }

    static MachineInstruction withPairOffsets(MachineInstruction pair, MachineAddress address, int bytes) {
        int first = address.offset() / (bytes / 2);
        return pair.set(Field.OFFSET0, first).set(Field.OFFSET1, first + 1);
    }
}
