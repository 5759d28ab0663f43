package dev.wavesmith.amdgpu.compiler.select;

import static dev.wavesmith.amdgpu.compiler.mir.Absent.OFF;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_LOAD_B32;

import dev.wavesmith.amdgpu.compiler.abi.FunctionAttribute;
import dev.wavesmith.amdgpu.compiler.frame.Convention;
import dev.wavesmith.amdgpu.compiler.frame.ScratchAccess;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.Input;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.MemoryOffsets;
import dev.wavesmith.amdgpu.isa.Unit;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.AmdgpuSpace;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Chooses the addressing mode of each family of memory instructions, and selects the arithmetic that is left over. */
final class Addresses extends Selector {
    private record Displaced(Value base, long displacement) {
        @Override
        public boolean equals(Object other) {
            return other instanceof Displaced that && base == that.base && displacement == that.displacement;
        }

        @Override
        public int hashCode() {
            return System.identityHashCode(base) + Long.hashCode(displacement);
        }
    }

    // The last dword of a descriptor of all memory.
    private static final int DWORD_FORMAT = 0xf << 12;
    private static final int THROUGH_HOST_PAGES = 1 << 24;

    /** M0 holds the start and the size of the part of GDS that an instruction may reach. */
    private static final int WHOLE_GDS = 0xffff;

    private final Dwords dwords;
    private final Map<Displaced, Operand[]> displaced = new HashMap<>();
    private @Nullable MachineBlock displacedIn;

    Addresses(Selection selection) {
        super(selection);
        dwords = selection.dwords();
    }

    /** Splits an offset into what an instruction holds and a rest that neighbouring accesses are likely to share. */
    private int foldablePart(GpuOpcode opcode, long offset) {
        if (MemoryOffsets.fits(opcode, offset, target)) {
            return (int) offset;
        }
        long range = MemoryOffsets.max(opcode, target) + 1L;
        // The rest must not overshoot for a flat instruction, which picks the segment from it.
        int part = (int) (opcode.unit() == Unit.FLAT ? offset % range : Math.floorMod(offset, range));
        return MemoryOffsets.fits(opcode, part, target) ? part : 0;
    }

    /** The dwords of {@code base + displacement}. */
    private Operand[] displace(Value base, long displacement) {
        if (displacement == 0 && !isShortConstantPointer(base)) {
            return values.dwords(base);
        }
        if (displacedIn != builder.block()) {
            displacedIn = builder.block();
            displaced.clear();
        }
        return displaced.computeIfAbsent(new Displaced(base, displacement), _ -> add(base, displacement));
    }

    private Operand[] add(Value base, long displacement) {
        if (isWide(base)) {
            return dwords.addWide(new Operand[] {values.low(base), values.high(base)}, displacement);
        }
        Operand low = dwords.add(values.low(base), Bits.of((int) displacement));
        return isShortConstantPointer(base) ? new Operand[] {low, selection.highAddressBits()} : new Operand[] {low};
    }

    private static boolean isShortConstantPointer(Value base) {
        return base.type().isPointer() && base.type().addressSpace() == AmdgpuSpace.CONSTANT_32_BIT;
    }

    /** For a scalar load: {@code vector} stands for the offset register. */
    MachineAddress scalar(Pointer pointer) {
        if (pointer.base().is(Intrinsic.AMDGCN_IMPLICITARG_PTR)
                && selection.function().isKernel()) {
            long offset = pointer.offset() + selection.inputs().implicitOffset();
            if (offset >= 0 && MemoryOffsets.fits(S_LOAD_B32, offset, target)) {
                return new MachineAddress(OFF, selection.inputs().get(Input.KERNARG_POINTER), (int) offset);
            }
        }
        boolean canFold = pointer.offset() % Integer.BYTES == 0 && pointer.offset() >= 0 && isWide(pointer.base());
        int offset = canFold ? foldablePart(S_LOAD_B32, pointer.offset()) : 0;
        return new MachineAddress(
                OFF, values.in(Bank.SGPR, displace(pointer.base(), pointer.offset() - offset)), offset);
    }

    /** For a buffer instruction that cannot hold all of {@code bytes}. */
    MachineAddress inBuffer(GpuOpcode opcode, Value base, long bytes) {
        int offset = foldablePart(opcode, bytes);
        return new MachineAddress(displace(base, bytes - offset)[0], OFF, offset);
    }

    /** For a flat or a global instruction, or for a buffer instruction that stands in for those. */
    MachineAddress wide(GpuOpcode opcode, Pointer pointer) {
        // A flat instruction picks the segment before it adds its offset.
        boolean canFold =
                isWide(pointer.base()) && (pointer.addressSpace() != AmdgpuSpace.FLAT || pointer.isOffsetSafe());
        int offset = canFold ? foldablePart(opcode, pointer.offset()) : 0;
        long rest = pointer.offset() - offset;
        Value base = pointer.base();
        if (opcode.unit() == Unit.BUFFER) {
            return throughDescriptor(base, rest, offset);
        }
        if (opcode.unit() == Unit.GLOBAL && isWide(base)) {
            if (values.isScalar(base)) {
                boolean fitsVector = rest >>> Integer.SIZE == 0;
                Registers vector = builder.in(Bank.VGPR, Bits.of(fitsVector ? (int) rest : 0), 1);
                return new MachineAddress(vector, values.in(Bank.SGPR, displace(base, fitsVector ? 0 : rest)), offset);
            }
            if (base instanceof Instruction sum
                    && sum.is(Opcode.GETELEMENTPTR)
                    && values.isScalar(sum.operand(0))
                    && selection.fitsUnsigned(sum.operand(1), Integer.SIZE)) {
                Registers scalar = values.in(Bank.SGPR, displace(sum.operand(0), rest));
                return new MachineAddress(builder.in(Bank.VGPR, values.low(sum.operand(1)), 1), scalar, offset);
            }
        }
        return new MachineAddress(values.in(Bank.VGPR, displace(base, rest)), OFF, offset);
    }

    /** The descriptor holds the part of the address that is uniform, and a pair of VGPRs any other. */
    private MachineAddress throughDescriptor(Value base, long displacement, int offset) {
        if (values.isScalar(base)) {
            return new MachineAddress(OFF, descriptor(displace(base, displacement), Bits.ALL_ONES), offset);
        }
        if (base instanceof Instruction sum
                && sum.is(Opcode.GETELEMENTPTR)
                && isWide(base)
                && values.isScalar(sum.operand(0))
                && displacement == 0) {
            return new MachineAddress(
                    values.in(Bank.VGPR, sum.operand(1)), descriptor(values.dwords(sum.operand(0)), Bits.ZERO), offset);
        }
        return new MachineAddress(
                values.in(Bank.VGPR, displace(base, displacement)),
                descriptor(Values.split(Bits.ZERO, 2), Bits.ZERO),
                offset);
    }

    private Registers descriptor(Operand[] base, Bits records) {
        Bits format = Bits.of(DWORD_FORMAT | (selection.platform().isHsa() ? THROUGH_HOST_PAGES : 0));
        return values.in(Bank.SGPR, base[0], base[1], records, format);
    }

    /** For an LDS instruction that holds offsets up to {@code limit}, in multiples of {@code unit}. */
    MachineAddress lds(Pointer pointer, int limit, int unit) {
        if (pointer.addressSpace() == AmdgpuSpace.GDS) {
            builder.setM0(Bits.of((int) FunctionAttribute.GDS_BYTES.integer(selection.function(), WHOLE_GDS)));
        } else if (target.has(Feature.LDS_NEEDS_M0)) {
            builder.setM0(Bits.ALL_ONES);
        }
        if (values.low(pointer.base()) instanceof Bits base) {
            long address = base.value() + pointer.offset();
            int offset = holds(address, limit, unit) ? (int) address : 0;
            return new MachineAddress(builder.in(Bank.VGPR, Bits.of((int) address - offset), 1), OFF, offset);
        }
        if (pointer.base() instanceof Instruction sum
                && sum.is(Opcode.GETELEMENTPTR)
                && values.low(sum.operand(0)) instanceof Bits variable
                && takesOffset(sum.operand(1))
                && holds(variable.value() + pointer.offset(), limit, unit)) {
            return new MachineAddress(
                    values.in(Bank.VGPR, sum.operand(1)), OFF, (int) (variable.value() + pointer.offset()));
        }
        int offset = holds(pointer.offset(), limit, unit) && takesOffset(pointer.base()) ? (int) pointer.offset() : 0;
        return new MachineAddress(
                values.in(Bank.VGPR, displace(pointer.base(), pointer.offset() - offset)), OFF, offset);
    }

    private boolean takesOffset(Value address) {
        return !target.has(Feature.LDS_OFFSET_BUG) || selection.fitsUnsigned(address, Integer.SIZE - 1);
    }

    private static boolean holds(long offset, int limit, int unit) {
        return offset >= 0 && offset <= limit && offset % unit == 0;
    }

    /** For private memory, whose vector address must not be negative by itself. */
    MachineAddress scratch(Pointer pointer) {
        selection.machineFunction().frame().markAccessed();
        int slot = selection.stack().offsetOf(pointer.base());
        if (slot >= 0) {
            return onStack(selection.stack().base(), slot + pointer.offset());
        }
        boolean folds = pointer.isOffsetSafe() && ScratchAccess.fits(pointer.offset(), target);
        int offset = folds ? (int) pointer.offset() : 0;
        Operand address = displace(pointer.base(), pointer.offset() - offset)[0];
        if (address instanceof Registers scalar && !scalar.isVector() && !Convention.usesScratchDescriptor(target)) {
            return new MachineAddress(OFF, scalar, offset);
        }
        return new MachineAddress(values.in(Bank.VGPR, address), OFF, offset);
    }

    /** A constant distance from the stack pointer, the frame pointer, or address 0. */
    MachineAddress onStack(Operand base, long offset) {
        if (ScratchAccess.fits(offset, target)) {
            return new MachineAddress(OFF, base, (int) offset);
        } else if (base != OFF && target.has(Feature.FLAT_SCRATCH_MODE)) {
            return new MachineAddress(OFF, dwords.add(base, Bits.of((int) offset)), 0);
        }
        return new MachineAddress(builder.in(Bank.VGPR, Bits.of((int) offset), 1), base, 0);
    }
}
