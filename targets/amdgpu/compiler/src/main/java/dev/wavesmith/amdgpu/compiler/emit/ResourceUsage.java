package dev.wavesmith.amdgpu.compiler.emit;

import dev.wavesmith.amdgpu.compiler.frame.Convention;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.Input;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.compiler.mir.Units;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.LatencyClass;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.Unit;
import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.internal.Marker;

/**
 * The registers and scratch memory that code needs.
 *
 * @param sgprs the numbered ones
 * @param scratchBytes for each lane
 * @param hasDynamicStack whether the stack may grow past {@code scratchBytes}
 */
public record ResourceUsage(
        int vgprs,
        int agprs,
        int sgprs,
        boolean usesVcc,
        boolean usesFlatScratch,
        long scratchBytes,
        boolean hasDynamicStack) {
    static final ResourceUsage NONE = new ResourceUsage(0, 0, 0, false, false, 0, false);

    static final int AGPR_ALIGNMENT = 4;

    /** The stack pointer is a multiple of this at every call. */
    private static final int STACK_ALIGNMENT = 16;

    /** What a function needs itself, whatever it calls. */
    static ResourceUsage of(MachineFunction function) {
        boolean padsShifts = function.target().has(Feature.HAZARD_SHIFT_64_LAST_VGPR);
        boolean[] units = new boolean[Units.FIRST_VIRTUAL];
        for (MachineBlock block : function.blocks()) {
            for (MachineInstruction instruction : block.code()) {
                for (MachineInstruction half = instruction; half != null; half = half.second()) {
                    markUnits(half, units);
                    if (half.unit() == Unit.IMAGE && half.get(Field.D16) != 0) {
                        markUnpackedData(half, function.target(), units);
                    }
                    if (padsShifts
                            && half.opcode().latencyClass() == LatencyClass.VALU_64
                            && half.operand(Slot.SRC0) instanceof Registers amount
                            && amount.bank() == Bank.VGPR
                            && amount.dwords() == 1) {
                        units[amount.end()] = true;
                    }
                }
            }
        }
        int vgprs = Math.max(function.inputs().vgprs(), shaderInputDwords(function.function(), false));
        int sgprs = Math.max(function.inputs().sgprs(), shaderInputDwords(function.function(), true));
        int alignment = function.frame().hasCalls() ? STACK_ALIGNMENT : Integer.BYTES;
        return new ResourceUsage(
                Math.max(countUsed(units, Units.FIRST_VGPR, Units.FIRST_AGPR), vgprs),
                countUsed(units, Units.FIRST_AGPR, Units.FIRST_VIRTUAL),
                Math.max(countUsed(units, Units.FIRST_SGPR, Units.VCC), sgprs),
                units[Units.VCC] || units[Units.VCC + 1],
                units[Units.FLAT_SCRATCH] || function.inputs().has(Input.FLAT_SCRATCH_INIT),
                DataLayout.alignUp(function.frame().size(), alignment),
                function.frame().isDynamic());
    }

    /** Some GPUs check a D16 gather or store against the wave's registers as if each component had one of its own. */
    private static void markUnpackedData(MachineInstruction access, Target target, boolean[] units) {
        if (access.is(Flag.GATHERS) && target.has(Feature.IMAGE_D16_GATHER_BUG)) {
            units[access.registers(0).end() + 1] = true;
        } else if (target.has(Feature.IMAGE_D16_STORE_BUG)
                && access.is(Flag.MAY_STORE)
                && access.operand(Slot.DATA) instanceof Registers data) {
            units[data.unit() + Integer.bitCount(access.get(Field.DMASK)) - 1] = true;
        }
    }

    /** How many of a file's registers there are up to the last that is used. */
    private static int countUsed(boolean[] units, int first, int end) {
        int count = end - first;
        while (count > 0 && !units[first + count - 1]) {
            count--;
        }
        return count;
    }

    private static void markUnits(MachineInstruction instruction, boolean[] units) {
        for (int i = 0; i < instruction.operandCount(); i++) {
            if (instruction.operand(i) instanceof Registers registers && registers.unit() != Units.NULL) {
                for (int unit = registers.unit(), end = registers.end(); unit < end; unit++) {
                    units[unit] = true;
                }
            }
        }
        if (instruction.is(Flag.READS_VCC) || instruction.is(Flag.WRITES_VCC)) {
            units[Units.VCC] = true;
        }
    }

    /** The hardware writes a shader's arguments even if no instruction reads them. */
    private static int shaderInputDwords(Function function, boolean scalar) {
        long dwords = scalar ? Convention.leadingSgprs(function) : 0;
        if (function.callingConvention().isShader()) {
            for (Argument argument : function.arguments()) {
                if (argument.attributes().has(Marker.INREG) == scalar) {
                    dwords += Math.ceilDiv(function.module().dataLayout().storeSize(argument.type()), Integer.BYTES);
                }
            }
        }
        return (int) dwords;
    }

    /** The AGPRs come after the VGPRs, or else in a file of their own that has to be as large. */
    int vectorRegisters(Target target) {
        return target.has(Feature.UNIFIED_VECTOR_REGISTERS) && agprs > 0 ? firstAgpr() + agprs : Math.max(vgprs, agprs);
    }

    /** Where the AGPRs start in a unified register file. */
    int firstAgpr() {
        return Math.ceilDiv(Math.max(vgprs, 1), AGPR_ALIGNMENT) * AGPR_ALIGNMENT;
    }

    /** What is enough for either this code or the other. */
    ResourceUsage union(ResourceUsage other) {
        return new ResourceUsage(
                Math.max(vgprs, other.vgprs),
                Math.max(agprs, other.agprs),
                Math.max(sgprs, other.sgprs),
                usesVcc || other.usesVcc,
                usesFlatScratch || other.usesFlatScratch,
                Math.max(scratchBytes, other.scratchBytes),
                hasDynamicStack || other.hasDynamicStack);
    }

    ResourceUsage withStack(long bytes, boolean isDynamic) {
        return new ResourceUsage(vgprs, agprs, sgprs, usesVcc, usesFlatScratch, bytes, isDynamic);
    }
}
