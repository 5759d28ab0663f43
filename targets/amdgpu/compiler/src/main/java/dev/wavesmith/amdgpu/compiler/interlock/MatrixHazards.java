package dev.wavesmith.amdgpu.compiler.interlock;

import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.MatrixTiming;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.Unit;
import java.util.IdentityHashMap;

/**
 * The wait states around CDNA's matrix unit, which has no interlocks, and around the dot products and accumulator moves
 * that use it. {@link MatrixTiming} has those that depend on the product.
 */
final class MatrixHazards {
    private static final int EXEC_TO_MATRIX = 4;
    private static final int VALU_TO_MATRIX = 2;
    private static final int DOT_TO_OTHER_USE = 3;
    private static final int DOUBLE_PRODUCT_TO_FMA = 2;
    private static final int ACCUMULATOR_WRITE_TO_ADDEND = 1;
    private static final int ACCUMULATOR_WRITE_TO_USE = 3;
    private static final int ACCUMULATOR_READ_TO_MEMORY = 2;

    /** What a memory instruction needs after a VALU write of its source, if the matrix unit was started in between. */
    static final int VALU_ACROSS_MATRIX_TO_MEMORY = 2;

    private final Target target;
    private final boolean movesLackInterlocks;
    private final IdentityHashMap<MachineInstruction, MatrixTiming> timings = new IdentityHashMap<>();

    MatrixHazards(Target target) {
        this.target = target;
        movesLackInterlocks = !target.has(Feature.UNIFIED_VECTOR_REGISTERS);
    }

    /** Whether the instruction runs on the matrix unit; code without any is free of these hazards. */
    static boolean involves(MachineInstruction instruction, Target target) {
        return instruction.is(Flag.MATRIX)
                || (target.has(Feature.UNIFIED_VECTOR_REGISTERS)
                        ? instruction.is(Flag.DOT_PRODUCT)
                        : movesAccumulator(instruction));
    }

    /** Whether it keeps the result of the VALU instruction before it from reaching a memory instruction after it. */
    boolean delaysForwarding(MachineInstruction instruction) {
        if (movesLackInterlocks) {
            return movesAccumulator(instruction);
        }
        return instruction.is(Flag.MATRIX)
                && !target.has(Feature.HAZARD_VALU_FORWARDING)
                && timingOf(instruction).isDouble();
    }

    /** The wait states after a VALU instruction until code that knows nothing of it may run. */
    int untilDone(MachineInstruction earlier) {
        if (earlier.is(Flag.MATRIX)) {
            return Math.max(timingOf(earlier).toVectorAlu(), timingOf(earlier).toMemory());
        }
        return involves(earlier, target) ? DOT_TO_OTHER_USE - 1 : 0;
    }

    /** The wait states that must lie between a VALU instruction and a later VALU or memory instruction. */
    int between(MachineInstruction earlier, MachineInstruction next) {
        if (earlier.is(Flag.MATRIX)) {
            return next.is(Flag.MATRIX) ? betweenProducts(earlier, next) : afterProduct(earlier, next);
        }
        boolean entersMatrixUnit = next.is(Flag.MATRIX) || (movesLackInterlocks && writesAccumulator(next));
        if (entersMatrixUnit && earlier.writesExec()) {
            return EXEC_TO_MATRIX;
        }
        if (earlier.resultCount() == 0 || !(earlier.operand(0) instanceof Registers result) || !result.isVector()) {
            return 0;
        }
        if (earlier.is(Flag.DOT_PRODUCT) && !movesLackInterlocks && (next.reads(result) || next.writes(result))) {
            return next.opcode() == earlier.opcode() && !multiplies(next, result) ? 0 : DOT_TO_OTHER_USE;
        } else if (!next.reads(result)) {
            // The guide asks nothing between two writes of an accumulator. LLVM waits there, and so do we.
            boolean rewrites = movesLackInterlocks && writesAccumulator(next) && next.writes(result);
            return rewrites ? ACCUMULATOR_WRITE_TO_USE : 0;
        } else if (movesLackInterlocks && writesAccumulator(earlier)) {
            boolean isAddend = next.is(Flag.MATRIX) && !multiplies(next, result);
            return isAddend ? ACCUMULATOR_WRITE_TO_ADDEND : ACCUMULATOR_WRITE_TO_USE;
        } else if (movesLackInterlocks && movesAccumulator(earlier) && next.unit() != Unit.VALU) {
            return ACCUMULATOR_READ_TO_MEMORY;
        }
        return entersMatrixUnit ? VALU_TO_MATRIX : 0;
    }

    private int betweenProducts(MachineInstruction product, MachineInstruction next) {
        MatrixTiming timing = timingOf(product);
        Registers result = product.registers(0);
        if (multiplies(next, result)) {
            return timing.toFactor();
        } else if (!(addendOf(next) instanceof Registers addend) || !addend.overlaps(result)) {
            return 0;
        } else if (addend.equals(result)
                && (isSameProduct(product, next) || !target.has(Feature.HAZARD_MIXED_MATRIX_CHAIN))) {
            return timing.toChain();
        }
        return timing.toAddend() + (timingOf(next).isDouble() && !timing.isDouble() ? 1 : 0);
    }

    /** Where a product has a choice of formats, each is an instruction of its own to the hardware. */
    private static boolean isSameProduct(MachineInstruction first, MachineInstruction second) {
        return first.opcode() == second.opcode()
                && (!first.is(Flag.FACTOR_FORMATS)
                        || (first.get(Field.CBSZ) == second.get(Field.CBSZ)
                                && first.get(Field.BLGP) == second.get(Field.BLGP)));
    }

    private int afterProduct(MachineInstruction product, MachineInstruction next) {
        MatrixTiming timing = timingOf(product);
        Registers result = product.registers(0);
        boolean isDoubleFma = next.opcode() == GpuOpcode.V_FMA_F64 || next.opcode() == GpuOpcode.V_FMAC_F64;
        int needed = timing.isDouble() && isDoubleFma ? DOUBLE_PRODUCT_TO_FMA : 0;
        if (next.reads(result)) {
            needed = next.unit() == Unit.VALU ? timing.toVectorAlu() : timing.toMemory();
        }
        if (next.writes(result)) {
            needed = Math.max(needed, timing.toOverwrite());
        }
        if (addendOf(product) instanceof Registers addend && next.writes(addend)) {
            needed = Math.max(needed, timing.toAddendOverwrite());
        }
        return needed;
    }

    private MatrixTiming timingOf(MachineInstruction product) {
        return timings.computeIfAbsent(product, _ -> MatrixTiming.of(product.opcode(), product.fields(), target));
    }

    private static Operand addendOf(MachineInstruction product) {
        return product.operand(product.is(Flag.SPARSE) ? Slot.DST : Slot.SRC2);
    }

    private static boolean multiplies(MachineInstruction product, Registers registers) {
        return overlaps(product, Slot.SRC0, registers)
                || overlaps(product, Slot.SRC1, registers)
                || (product.is(Flag.SPARSE) && overlaps(product, Slot.SRC2, registers));
    }

    private static boolean overlaps(MachineInstruction instruction, Slot slot, Registers registers) {
        return instruction.operand(slot) instanceof Registers source && source.overlaps(registers);
    }

    private static boolean movesAccumulator(MachineInstruction instruction) {
        return writesAccumulator(instruction) || instruction.opcode() == GpuOpcode.V_ACCVGPR_READ_B32;
    }

    private static boolean writesAccumulator(MachineInstruction instruction) {
        return instruction.opcode() == GpuOpcode.V_ACCVGPR_WRITE_B32;
    }
}
