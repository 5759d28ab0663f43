package dev.wavesmith.amdgpu.late;

import static dev.wavesmith.amdgpu.late.HazardWindow.CLEAR;

import dev.wavesmith.amdgpu.mir.Bits;
import dev.wavesmith.amdgpu.mir.MachineBlock;
import dev.wavesmith.amdgpu.mir.MachineFunction;
import dev.wavesmith.amdgpu.mir.MachineInstruction;
import dev.wavesmith.amdgpu.mir.Registers;
import dev.wavesmith.isa.Encoding;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Field;
import dev.wavesmith.isa.Flag;
import dev.wavesmith.isa.GpuOpcode;
import dev.wavesmith.isa.Slot;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.Unit;
import java.util.BitSet;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The dependences that GCN leaves to software, from the table "Required Software-inserted Wait States" of its ISA guides.
 * Any instruction is one wait state, and {@code s_nop N} is N + 1.
 */
final class WaitStateHazards {
    private static final int SGPR_TO_VMEM = 5;
    private static final int SGPR_TO_LANE_SELECT = 4;
    private static final int VCC_TO_DIV_FMAS = 4;
    private static final int VGPR_TO_DPP = 2;
    private static final int EXEC_TO_DPP = 5;
    private static final int SETREG_TO_ACCESS = 2;
    private static final int M0_TO_USE = 1;
    private static final int WIDE_STORE_TO_OVERWRITE = 1;
    private static final int SLOW_STORE_TO_OVERWRITE = 2;
    private static final int SGPR_TO_VALU = 2;
    private static final int EXEC_TO_LANE_ACCESS = 4;

    private static final int LONGEST_NOP = 8;
    private static final int HIGH_HALF_OF_RESULT = 1 << 3;

    private final Target target;
    private final HazardWindow window;
    private final boolean applies;
    /** Null if the function does not use the matrix unit. */
    private final @Nullable MatrixHazards matrix;
    /** The wait states that the instruction at hand still lacks. */
    private int missing;

    WaitStateHazards(MachineFunction function, HazardWindow window) {
        this.target = function.target();
        this.matrix = target.has(Feature.AGPRS) && usesMatrixUnit(function) ? new MatrixHazards(target) : null;
        this.window = window;
        this.applies =
                target.has(Feature.HAZARD_VALU_SGPR_TO_VMEM) || target.xnack().mayBeOn();
    }

    private static boolean usesMatrixUnit(MachineFunction function) {
        for (MachineBlock block : function.blocks()) {
            for (MachineInstruction instruction : block.instructions()) {
                if (MatrixHazards.involves(instruction)) {
                    return true;
                }
            }
        }
        return false;
    }

    void fixBefore(MachineInstruction next) {
        if (!applies) {
            return;
        }
        missing = 0;
        Unit unit = next.unit();
        if (unit == Unit.VALU) {
            checkVectorAlu(next);
        } else if (unit.isVectorMemory()) {
            keep(Feature.HAZARD_VALU_SGPR_TO_VMEM, SGPR_TO_VMEM, earlier -> writesScalarSource(earlier, next));
        } else if (next.is(Flag.READS_MODE) && next.is(Flag.SIDE_EFFECTS)) {
            keep(Feature.HAZARD_SETREG, SETREG_TO_ACCESS, earlier -> earlier.is(Flag.WRITES_MODE));
        }
        if (unit != Unit.VALU && (next.is(Flag.READS_M0) || next.get(Field.GDS) != 0 || next.get(Field.LDS) != 0)) {
            Feature rule = unit == Unit.CONTROL ? Feature.HAZARD_M0_TO_MESSAGE : Feature.HAZARD_M0_TO_MOVREL;
            keep(rule, M0_TO_USE, earlier -> earlier.writes(Registers.M0));
        }
        if (matrix != null) {
            checkMatrixUnit(next, matrix);
        }
        if (missing == 0 && target.xnack().mayBeOn() && (unit == Unit.SMEM || unit.isVectorMemory())) {
            missing = spoilsReplay(next) ? 1 : 0;
        }
        for (; missing > 0; missing -= LONGEST_NOP) {
            window.insert(new MachineInstruction(GpuOpcode.S_NOP, Bits.of(Math.min(missing, LONGEST_NOP) - 1)), next);
        }
    }

    /** Code on the other side of a call or a return cannot know of a product, so it has to finish first. */
    private void checkMatrixUnit(MachineInstruction next, MatrixHazards rules) {
        if (next.is(Flag.CALL) || next.opcode() == GpuOpcode.S_SETPC_B64) {
            keep(MatrixHazards.REACH, earlier -> earlier.is(Flag.MATRIX) ? MatrixHazards.REACH : 0);
        } else if (next.unit() == Unit.VALU || next.unit().isMemory() || next.unit() == Unit.EXPORT) {
            keep(MatrixHazards.REACH, earlier -> earlier.unit() == Unit.VALU ? rules.between(earlier, next) : 0);
        }
    }

    /** What CDNA 3 needs between two VALU instructions. */
    private static int forwardingDistance(MachineInstruction earlier, MachineInstruction next) {
        boolean accessesLane = next.is(Flag.CROSS_LANE) && !next.is(Flag.MATRIX);
        if (earlier.unit() != Unit.VALU) {
            return overwritesStoreData(earlier, next) ? SLOW_STORE_TO_OVERWRITE : 0;
        } else if (earlier.writesExec() && accessesLane) {
            return EXEC_TO_LANE_ACCESS;
        }
        int distance = 0;
        for (int i = 0; i < earlier.resultCount(); i++) {
            if (!(earlier.operand(i) instanceof Registers result)) {
                continue;
            }
            if (!result.isVector()) {
                distance = next.reads(result) ? SGPR_TO_VALU : distance;
            } else if (next.reads(result) && accessesLane) {
                // The instructions that swap lanes in place need one more than those that read a lane.
                distance = Math.max(distance, next.is(Flag.SIDE_EFFECTS) ? 2 : 1);
            } else if (next.reads(result) && earlier.is(Flag.TRANSCENDENTAL) && !next.is(Flag.TRANSCENDENTAL)) {
                distance = Math.max(distance, 1);
            } else if (writesPart(earlier) && (next.reads(result) || next.writes(result))) {
                distance = Math.max(distance, 1);
            }
        }
        return distance;
    }

    private static boolean writesPart(MachineInstruction instruction) {
        return instruction.fields().has(Field.DST_SEL)
                || ((instruction.get(Field.OP_SEL) & HIGH_HALF_OF_RESULT) != 0 && !instruction.is(Flag.PACKED))
                || (instruction.operand(Slot.PREVIOUS) instanceof Registers && !instruction.is(Flag.CROSS_LANE));
    }

    private void checkVectorAlu(MachineInstruction next) {
        if (target.has(Feature.HAZARD_VALU_FORWARDING)) {
            keep(EXEC_TO_LANE_ACCESS, earlier -> forwardingDistance(earlier, next));
        }
        keep(Feature.HAZARD_WIDE_STORE_DATA, WIDE_STORE_TO_OVERWRITE, earlier -> overwritesStoreData(earlier, next));
        if (next.is(Flag.READS_VCC)) {
            Registers vcc = Registers.vcc(target);
            keep(Feature.HAZARD_VALU_VCC_TO_DIV_FMAS, VCC_TO_DIV_FMAS, earlier -> isValuWrite(earlier, vcc));
        }
        boolean selectsLane = next.is(Flag.CROSS_LANE) && !next.is(Flag.READS_EXEC);
        if (selectsLane && next.operand(Slot.SRC1) instanceof Registers lane) {
            keep(Feature.HAZARD_VALU_SGPR_TO_LANE_SELECT, SGPR_TO_LANE_SELECT, earlier -> isValuWrite(earlier, lane));
        }
        if (next.chosenEncoding() == Encoding.DPP) {
            keep(Feature.HAZARD_VALU_TO_DPP, VGPR_TO_DPP, earlier -> writesVectorOperand(earlier, next));
            keep(
                    Feature.HAZARD_VALU_TO_DPP,
                    EXEC_TO_DPP,
                    earlier -> earlier.unit() == Unit.VALU && earlier.writesExec());
        }
    }

    /** Asks for so many wait states after any instruction that is a {@code source}, if the GPU has the rule. */
    private void keep(Feature rule, int waitStates, Predicate<MachineInstruction> source) {
        if (target.has(rule)) {
            keep(waitStates, earlier -> source.test(earlier) ? waitStates : 0);
        }
    }

    /** Asks for the wait states that {@code needed} gives after each earlier instruction, which are at most {@code reach}. */
    private void keep(int reach, ToIntFunction<MachineInstruction> needed) {
        int cut = window.search((earlier, passed) -> {
            missing = Math.max(missing, needed.applyAsInt(earlier) - passed);
            int total = passed + waitStatesOf(earlier);
            return total >= reach ? CLEAR : total;
        });
        missing = cut == CLEAR ? missing : Math.max(missing, reach);
    }

    private static int waitStatesOf(MachineInstruction instruction) {
        boolean isNop = instruction.opcode() == GpuOpcode.S_NOP;
        return isNop && instruction.operand(0) instanceof Bits count ? ((int) count.value() % LONGEST_NOP) + 1 : 1;
    }

    private static boolean isValuWrite(MachineInstruction earlier, Registers registers) {
        return earlier.unit() == Unit.VALU && earlier.writes(registers);
    }

    private static boolean writesScalarSource(MachineInstruction earlier, MachineInstruction next) {
        if (earlier.unit() != Unit.VALU) {
            return false;
        }
        for (int i = 0; i < earlier.resultCount(); i++) {
            if (earlier.operand(i) instanceof Registers result && !result.isVector() && next.reads(result)) {
                return true;
            }
        }
        return earlier.writesExec();
    }

    /** Lanes that DPP leaves out keep the old value of the result, so that counts as a source too. */
    private static boolean writesVectorOperand(MachineInstruction earlier, MachineInstruction next) {
        return earlier.resultCount() > 0
                && earlier.operand(0) instanceof Registers result
                && result.isVector()
                && (next.reads(result) || next.writes(result));
    }

    private static boolean overwritesStoreData(MachineInstruction earlier, MachineInstruction next) {
        return earlier.unit().isVectorMemory()
                && earlier.operand(Slot.DATA) instanceof Registers data
                && data.dwords() > 2
                && next.writes(data);
    }

    /**
     * After a page fault, a whole run of scalar or of vector memory instructions is issued again. So none in it may
     * overwrite what another reads, and a store must not join loads that could see its effect.
     */
    private boolean spoilsReplay(MachineInstruction next) {
        BitSet read = new BitSet();
        BitSet written = new BitSet();
        int cut = window.search((earlier, state) -> {
            if (next.unit() == Unit.SMEM
                    ? earlier.unit() != Unit.SMEM
                    : !earlier.unit().isVectorMemory()) {
                return CLEAR;
            }
            markOperands(earlier, read, written);
            return state;
        });
        if (written.isEmpty() && cut == CLEAR) {
            return false;
        }
        markOperands(next, read, written);
        return cut != CLEAR || next.is(Flag.MAY_STORE) || written.intersects(read);
    }

    private static void markOperands(MachineInstruction instruction, BitSet read, BitSet written) {
        for (int i = 0; i < instruction.operandCount(); i++) {
            if (instruction.operand(i) instanceof Registers registers) {
                (i < instruction.resultCount() ? written : read).set(registers.unit(), registers.end());
            }
        }
    }
}
