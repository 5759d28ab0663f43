package dev.wavesmith.amdgpu.compiler.select;

import static dev.wavesmith.amdgpu.compiler.mir.Absent.OFF;

import dev.wavesmith.amdgpu.compiler.frame.Convention;
import dev.wavesmith.amdgpu.compiler.mir.Absent;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.Frame;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.LocalValue;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.AmdgpuSpace;
import java.util.IdentityHashMap;

/** Gives allocas their places in the frame, and computes the addresses of things on the stack. */
final class StackObjects extends Selector {
    private final Frame frame;
    private final IdentityHashMap<Value, Integer> offsets = new IdentityHashMap<>();

    StackObjects(Selection selection) {
        super(selection);
        frame = selection.machineFunction().frame();
    }

    static boolean isDynamic(Instruction alloca) {
        return !(alloca.operand(0) instanceof ConstantInt)
                || alloca.block() != alloca.function().entry();
    }

    /** The register that frame offsets count from, or {@link Absent#OFF} if they are addresses. */
    Operand base() {
        Registers base = Convention.frameBase(selection.machineFunction());
        return base == null ? OFF : base;
    }

    /** The frame offset that a pointer is known to have, or -1. */
    int offsetOf(Value pointer) {
        return offsets.getOrDefault(pointer, -1);
    }

    void place(LocalValue pointer, int offset) {
        offsets.put(pointer, offset);
        values.define(pointer, address(base(), offset));
    }

    /** The address, in each lane's own scratch memory, of an offset from a stack register. */
    Operand address(Operand base, int offset) {
        if (base == OFF) {
            return Bits.of(offset);
        }
        Registers copy = builder.newRegisters(Bank.SGPR, 1);
        builder.copy(copy, base);
        return selection.dwords().add(selection.dwords().shift(Opcode.LSHR, copy, scaleShift()), Bits.of(offset));
    }

    private Bits scaleShift() {
        return Bits.of(Integer.numberOfTrailingZeros(Convention.stackScale(target)));
    }

    void selectAlloca(Instruction alloca) {
        if (alloca.type().addressSpace() != AmdgpuSpace.PRIVATE) {
            throw builder.error("an alloca must be in address space " + AmdgpuSpace.PRIVATE);
        }
        long elementSize = alloca.module().dataLayout().allocationSize(alloca.sourceType());
        int alignment = (int) Math.max(alloca.alignment(), 1);
        if (isDynamic(alloca)) {
            growStack(alloca, elementSize, Math.max(alignment, Convention.STACK_ALIGNMENT));
            return;
        }
        long size = elementSize * ((ConstantInt) alloca.operand(0)).unsignedValue();
        if (size < 0 || size + frame.size() + alignment > Convention.MOST_SCRATCH_BYTES) {
            throw builder.error("the stack frame exceeds " + Convention.MOST_SCRATCH_BYTES + " bytes");
        }
        if (base() == OFF || alignment <= Convention.STACK_ALIGNMENT) {
            place(alloca, frame.allocate((int) size, alignment));
        } else {
            int start = frame.allocate((int) size + alignment, Convention.STACK_ALIGNMENT);
            values.define(alloca, alignUp(address(base(), start), alignment));
        }
    }

    private void growStack(Instruction alloca, long elementSize, int alignment) {
        if (!values.isScalar(alloca.operand(0))) {
            throw builder.error("the size of an alloca must be the same in all lanes");
        }
        Dwords dwords = selection.dwords();
        Operand start = alignUp(address(Convention.STACK_POINTER, 0), alignment);
        Operand size = dwords.multiply(values.low(alloca.operand(0)), Bits.of((int) elementSize));
        values.define(alloca, start);
        setStackPointer(alignUp(dwords.add(start, size), Convention.STACK_ALIGNMENT));
    }

    void setStackPointer(Operand address) {
        builder.copy(Convention.STACK_POINTER, selection.dwords().shift(Opcode.SHL, address, scaleShift()));
    }

    private Operand alignUp(Operand address, int alignment) {
        return selection.dwords().and(selection.dwords().add(address, Bits.of(alignment - 1)), Bits.of(-alignment));
    }
}
