package dev.wavesmith.amdgpu.late;

import dev.wavesmith.amdgpu.mir.Bank;
import dev.wavesmith.amdgpu.mir.MachineInstruction;
import dev.wavesmith.amdgpu.mir.Operand;
import dev.wavesmith.amdgpu.mir.Registers;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Flag;
import dev.wavesmith.isa.Slot;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.Unit;

/**
 * The wait states around CDNA's matrix unit, which has no interlocks, and around the dot products and accumulator moves
 * that use it.
 *
 * <p>The ISA guides list them by GPU, by kind of use and by the passes that a product takes. These are upper bounds over
 * all of that, from the size of the result: they cost a few idle cycles after the last product of a chain.
 */
final class MatrixHazards {
    /** No rule here reaches further back. */
    static final int REACH = 20;

    /** A product with a result this wide may take 16 passes; any other takes at most 8. */
    private static final int WIDE_RESULT_DWORDS = 8;

    private static final int WIDE_PASSES = 16;
    private static final int NARROW_PASSES = 8;
    private static final int DRAIN = 4;
    private static final int NARROW_CHAIN = 4;
    private static final int EXEC_TO_MATRIX = 4;
    private static final int VALU_TO_MATRIX = 2;
    private static final int DOT_TO_OTHER_USE = 3;
    private static final int ACCUMULATOR_MOVE_TO_USE = 3;

    private final boolean movesLackInterlocks;

    MatrixHazards(Target target) {
        movesLackInterlocks = !target.has(Feature.UNIFIED_VECTOR_REGISTERS);
    }

    /** Whether the instruction runs on the matrix unit; code without any is free of these hazards. */
    static boolean involves(MachineInstruction instruction) {
        return instruction.is(Flag.MATRIX) || instruction.is(Flag.DOT_PRODUCT) || movesAccumulator(instruction);
    }

    /** The wait states that must lie between a VALU instruction and a later VALU or memory instruction. */
    int between(MachineInstruction earlier, MachineInstruction next) {
        if (earlier.is(Flag.MATRIX)) {
            return afterProduct(earlier, next);
        }
        boolean entersMatrixUnit = next.is(Flag.MATRIX) || (movesLackInterlocks && movesAccumulator(next));
        if (entersMatrixUnit && earlier.writesExec()) {
            return EXEC_TO_MATRIX;
        }
        if (earlier.resultCount() == 0 || !(earlier.operand(0) instanceof Registers result) || !result.isVector()) {
            return 0;
        }
        if (earlier.is(Flag.DOT_PRODUCT) && !movesLackInterlocks && (next.reads(result) || next.writes(result))) {
            return next.opcode() == earlier.opcode() && !multiplies(next, result) ? 0 : DOT_TO_OTHER_USE;
        } else if (movesLackInterlocks && movesAccumulator(earlier) && next.reads(result)) {
            return entersMatrixUnit || next.unit() != Unit.VALU ? ACCUMULATOR_MOVE_TO_USE : 0;
        }
        return entersMatrixUnit && next.reads(result) ? VALU_TO_MATRIX : 0;
    }

    private static int afterProduct(MachineInstruction product, MachineInstruction next) {
        Registers result = product.registers(0);
        int passes = result.dwords() >= WIDE_RESULT_DWORDS ? WIDE_PASSES : NARROW_PASSES;
        if (next.is(Flag.MATRIX) && addendOf(next).equals(result) && !multiplies(next, result)) {
            return passes == NARROW_PASSES ? NARROW_CHAIN : 0;
        } else if (next.reads(result) || (next.writes(result) && !next.is(Flag.MATRIX))) {
            return passes + DRAIN;
        }
        boolean overwritesAddend = addendOf(product) instanceof Registers addend && next.writes(addend);
        return overwritesAddend && !next.is(Flag.MATRIX) ? passes - 1 : 0;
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
        return instruction.unit() == Unit.VALU
                && (isAccumulator(instruction.operand(Slot.DST)) || isAccumulator(instruction.operand(Slot.SRC0)));
    }

    private static boolean isAccumulator(Operand operand) {
        return operand instanceof Registers registers && registers.bank() == Bank.AGPR;
    }
}
