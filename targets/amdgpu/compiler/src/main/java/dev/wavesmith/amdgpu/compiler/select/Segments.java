package dev.wavesmith.amdgpu.compiler.select;

import static dev.wavesmith.amdgpu.compiler.mir.Absent.OFF;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_CMP_LG_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_CSELECT_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_LOAD_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_MOV_B64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_EQ_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CMP_NE_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CNDMASK_B32;

import dev.wavesmith.amdgpu.compiler.abi.HiddenArgument;
import dev.wavesmith.amdgpu.compiler.abi.Platform;
import dev.wavesmith.amdgpu.compiler.mir.AccessedMemory;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.Input;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.OperandRules;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.compiler.mir.Units;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.AmdgpuSpace;

/** Selects the casts and tests between flat pointers and those into LDS or private memory. */
final class Segments extends Selector {
    /** Where the queue holds the high halves of the two apertures. */
    private static final int QUEUE_SHARED_APERTURE = 0x40;

    private static final int QUEUE_PRIVATE_APERTURE = 0x44;

    // Where the hardware has no apertures, any two beyond the 48 bits of a global address will do.
    private static final Bits OWN_SHARED_APERTURE = Bits.of(1 << 24);
    private static final Bits OWN_PRIVATE_APERTURE = Bits.of(2 << 24);

    Segments(Selection selection) {
        super(selection);
    }

    private static boolean isSegment(int addressSpace) {
        return addressSpace == AmdgpuSpace.LDS || addressSpace == AmdgpuSpace.PRIVATE;
    }

    /** Null is 0 as a flat pointer and -1 in a segment. */
    void selectCast(Instruction cast) {
        Value pointer = cast.operand(0);
        int from = pointer.type().addressSpace();
        int to = cast.type().addressSpace();
        boolean mayBeNull = cast.is(Opcode.ADDRSPACECAST)
                && selection.stack().offsetOf(Pointer.of(pointer).base()) < 0;
        Operand low = values.low(pointer);
        if (isSegment(from) && to == AmdgpuSpace.FLAT) {
            Operand[] flat = {low, aperture(from)};
            values.defineParts(cast, mayBeNull ? unlessNull(low, Bits.ALL_ONES, flat, Bits.ZERO) : flat);
        } else if (from == AmdgpuSpace.FLAT && isSegment(to)) {
            Operand[] offset = {low};
            Operand either = mayBeNull ? selection.dwords().or(low, values.high(pointer)) : Bits.ONE;
            values.defineParts(cast, unlessNull(either, Bits.ZERO, offset, Bits.ALL_ONES));
        } else if (isSegment(from) || isSegment(to)) {
            values.defineParts(cast);
        } else {
            values.defineParts(cast, low, isWide(pointer) ? values.high(pointer) : selection.highAddressBits());
        }
    }

    private Operand[] unlessNull(Operand tested, Bits nullBits, Operand[] dwords, Bits otherwise) {
        if (tested instanceof Bits constant) {
            return constant.equals(nullBits) ? Values.split(otherwise, dwords.length) : dwords;
        }
        Operand[] chosen = new Operand[dwords.length];
        Registers isValid = OperandRules.isVgpr(tested) ? builder.compute(V_CMP_NE_U32, nullBits, tested) : null;
        for (int dword = 0; dword < dwords.length; dword++) {
            if (isValid != null) {
                chosen[dword] = builder.compute(V_CNDMASK_B32, otherwise, dwords[dword], isValid);
            } else {
                builder.emit(S_CMP_LG_U32, tested, nullBits);
                chosen[dword] = builder.compute(S_CSELECT_B32, dwords[dword], otherwise);
            }
        }
        return chosen;
    }

    /** {@code is.shared} or {@code is.private}. */
    Operand isIn(Value pointer, int addressSpace) {
        return builder.compute(V_CMP_EQ_U32, aperture(addressSpace), values.high(pointer));
    }

    /** The high half of the flat addresses that lead into a segment. */
    private Operand aperture(int addressSpace) {
        boolean isShared = addressSpace == AmdgpuSpace.LDS;
        if (!target.has(Feature.FLAT_INSTRUCTIONS)) {
            return isShared ? OWN_SHARED_APERTURE : OWN_PRIVATE_APERTURE;
        }
        if (target.has(Feature.APERTURE_REGISTERS)) {
            Registers base = new Registers(Bank.SGPR, isShared ? Units.SHARED_BASE : Units.PRIVATE_BASE, 2);
            return builder.compute(S_MOV_B64, base).dword(1);
        }
        Platform platform = selection.platform();
        MachineInstruction load;
        if (platform.hasGridInImplicitArguments()) {
            HiddenArgument base = isShared ? HiddenArgument.SHARED_BASE : HiddenArgument.PRIVATE_BASE;
            load = builder.prepare(S_LOAD_B32, selection.inputs().get(Input.KERNARG_POINTER), OFF)
                    .set(Field.OFFSET, selection.inputs().implicitOffset() + base.offset(platform));
        } else {
            load = builder.prepare(S_LOAD_B32, selection.inputs().get(Input.QUEUE_POINTER), OFF)
                    .set(Field.OFFSET, isShared ? QUEUE_SHARED_APERTURE : QUEUE_PRIVATE_APERTURE);
        }
        return builder.add(load.setMemory(AccessedMemory.in(AmdgpuSpace.CONSTANT, AccessedMemory.Kind.INVARIANT)))
                .operand(0);
    }
}
