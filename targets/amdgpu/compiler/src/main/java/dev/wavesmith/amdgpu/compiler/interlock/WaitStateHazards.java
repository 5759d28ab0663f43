package dev.wavesmith.amdgpu.compiler.interlock;

import static dev.wavesmith.amdgpu.compiler.interlock.HazardWindow.CLEAR;
import static dev.wavesmith.amdgpu.compiler.interlock.HazardWindow.leavesFunction;

import dev.wavesmith.amdgpu.compiler.frame.Convention;
import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.compiler.mir.Units;
import dev.wavesmith.amdgpu.isa.Encoding;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.MatrixTiming;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.Unit;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * The dependences that GCN leaves to software, from the table "Required Software-inserted Wait States" of its ISA guides.
 * Any instruction is one wait state, and {@code s_nop N} is N + 1. Each instruction looks back once, as far as the rules for its
 * kind reach, which for most is one or two instructions.
 */
final class WaitStateHazards implements HazardWindow.Probe {
    private static final int SGPR_TO_VMEM = 5;
    private static final int SGPR_TO_SMEM = 4;
    private static final int INTERPOLATION_TO_LANE_READ = 1;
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

    private static final int HIGH_HALF_OF_RESULT = 1 << 3;

    private final Target target;
    private final HazardWindow window;
    private final boolean applies;
    private final boolean forwardsLate;
    private final boolean replays;
    private final int longestNop;
    /** Null if the function does not use the matrix unit. */
    private final @Nullable MatrixHazards matrix;

    /** The instruction at hand, how far back its rules reach, and the wait states that it still lacks. */
    private MachineInstruction next = new MachineInstruction(GpuOpcode.S_NOP, Bits.ZERO);

    private int reach;
    private int missing;
    private boolean crossedMatrixUnit;

    WaitStateHazards(MachineFunction function, HazardWindow window) {
        this.target = function.target();
        this.window = window;
        matrix = target.has(Feature.AGPRS) && usesMatrixUnit(function) ? new MatrixHazards(target) : null;
        applies = target.has(Feature.HAZARD_VALU_SGPR_TO_VMEM);
        forwardsLate = target.has(Feature.HAZARD_VALU_FORWARDING);
        replays = target.xnack().mayBeOn();
        longestNop = target.has(Feature.AGPRS) ? 16 : 8;
    }

    private static boolean usesMatrixUnit(MachineFunction function) {
        for (MachineBlock block : function.blocks()) {
            for (MachineInstruction instruction : block.code()) {
                if (MatrixHazards.involves(instruction, function.target())) {
                    return true;
                }
            }
        }
        return false;
    }

    void fixBefore(MachineInstruction instruction) {
        next = instruction;
        missing = 0;
        crossedMatrixUnit = false;
        reach = applies ? reachOf(instruction) : 0;
        if (reach > 0 && window.search(this) != CLEAR) {
            missing = reach;
        }
        if (missing == 0 && replays && (next.unit() == Unit.SMEM || next.unit().isVectorMemory())) {
            missing = spoilsReplay() ? 1 : 0;
        }
        for (; missing > 0; missing -= longestNop) {
            window.insert(new MachineInstruction(GpuOpcode.S_NOP, Bits.of(Math.min(missing, longestNop) - 1)), next);
        }
    }

    private int reachOf(MachineInstruction instruction) {
        Unit unit = instruction.unit();
        if (matrix != null && (unit == Unit.VALU || unit.isMemory() || leavesFunction(instruction))) {
            return MatrixTiming.LONGEST;
        } else if (unit == Unit.VALU) {
            boolean isPlain = !instruction.is(Flag.READS_VCC)
                    && !instruction.is(Flag.CROSS_LANE)
                    && instruction.chosenEncoding() != Encoding.DPP;
            return !isPlain ? EXEC_TO_DPP : forwardsLate ? SGPR_TO_VALU : WIDE_STORE_TO_OVERWRITE;
        } else if (unit.isVectorMemory() || leavesFunction(instruction)) {
            return SGPR_TO_VMEM;
        } else if (unit == Unit.SMEM && target.has(Feature.HAZARD_SGPR_TO_SMEM)) {
            return SGPR_TO_SMEM;
        }
        return accessesMode(instruction) ? SETREG_TO_ACCESS : usesM0(instruction) ? M0_TO_USE : 0;
    }

    @Override
    public int step(MachineInstruction earlier, int passed) {
        int needed = next.unit() == Unit.VALU ? beforeVectorAlu(earlier) : beforeOtherUnit(earlier);
        if (earlier.writes(Registers.M0) && usesM0(next)) {
            needed = Math.max(needed, M0_TO_USE);
        }
        if (matrix != null && earlier.unit() == Unit.VALU) {
            needed = Math.max(needed, aroundMatrixUnit(earlier, matrix));
        }
        missing = Math.max(missing, needed - passed);
        int total = passed + waitStatesOf(earlier);
        return total >= reach ? CLEAR : total;
    }

    /** Code on the other side of a call or a return cannot know of a product, so it has to finish first. */
    private int aroundMatrixUnit(MachineInstruction earlier, MatrixHazards rules) {
        if (leavesFunction(next)) {
            return rules.untilDone(earlier);
        }
        int needed = next.unit() == Unit.VALU || next.unit().isMemory() ? rules.between(earlier, next) : 0;
        if (next.unit().isMemory()) {
            if (crossedMatrixUnit && earlier.operand(Slot.DST) instanceof Registers result && next.reads(result)) {
                needed = Math.max(needed, MatrixHazards.VALU_ACROSS_MATRIX_TO_MEMORY);
            }
            crossedMatrixUnit |= rules.delaysForwarding(earlier);
        }
        return needed;
    }

    private int beforeVectorAlu(MachineInstruction earlier) {
        int needed = 0;
        if (earlier.unit() == Unit.VALU) {
            needed = forwardsLate ? forwardingDistance(earlier, next) : 0;
            if (next.is(Flag.READS_VCC)
                    && target.has(Feature.HAZARD_VALU_VCC_TO_DIV_FMAS)
                    && earlier.writes(Registers.vcc(target))) {
                needed = VCC_TO_DIV_FMAS;
            }
            boolean selectsLane = next.is(Flag.CROSS_LANE)
                    && !next.is(Flag.READS_EXEC)
                    && target.has(Feature.HAZARD_VALU_SGPR_TO_LANE_SELECT);
            if (selectsLane && next.operand(Slot.SRC1) instanceof Registers lane && earlier.writes(lane)) {
                needed = SGPR_TO_LANE_SELECT;
            }
            if (next.is(Flag.CROSS_LANE)
                    && earlier.is(Flag.READS_M0)
                    && target.has(Feature.HAZARD_INTERPOLATION_TO_LANE_READ)
                    && writesVectorOperand(earlier, next)) {
                needed = Math.max(needed, INTERPOLATION_TO_LANE_READ);
            }
        } else if (earlier.is(Flag.CALL)) {
            // The other function may have written any VGPR, and its jump is one wait state.
            boolean readsEarly = next.chosenEncoding() == Encoding.DPP
                    || next.is(Flag.MATRIX)
                    || (next.is(Flag.CROSS_LANE) && next.is(Flag.SIDE_EFFECTS));
            needed = readsEarly ? VGPR_TO_DPP - 1 : 0;
        } else if (overwritesStoreData(earlier, next) && target.has(Feature.HAZARD_WIDE_STORE_DATA)) {
            needed = forwardsLate ? SLOW_STORE_TO_OVERWRITE : WIDE_STORE_TO_OVERWRITE;
        }
        if (next.chosenEncoding() == Encoding.DPP && target.has(Feature.HAZARD_VALU_TO_DPP)) {
            boolean isMaskWrite = earlier.unit() == Unit.VALU && earlier.writesExec();
            needed = Math.max(needed, isMaskWrite ? EXEC_TO_DPP : writesVectorOperand(earlier, next) ? VGPR_TO_DPP : 0);
        }
        return needed;
    }

    private int beforeOtherUnit(MachineInstruction earlier) {
        if (next.unit().isVectorMemory() && writesScalarSource(earlier, next)) {
            return SGPR_TO_VMEM;
        } else if (earlier.is(Flag.WRITES_MODE) && accessesMode(next) && target.has(Feature.HAZARD_SETREG)) {
            return SETREG_TO_ACCESS;
        }
        if (leavesFunction(next)) {
            return beforeUnknownCode(earlier);
        }
        return next.unit() == Unit.SMEM && target.has(Feature.HAZARD_SGPR_TO_SMEM) && writesAddress(earlier, next)
                ? SGPR_TO_SMEM
                : 0;
    }

    /** The longest that any instruction could need; the jump is one of the wait states, and a callee's first wait another. */
    private int beforeUnknownCode(MachineInstruction earlier) {
        int needed = earlier.is(Flag.WRITES_MODE) ? SETREG_TO_ACCESS : 0;
        if (earlier.unit() == Unit.VALU && earlier.writesExec()) {
            needed = EXEC_TO_DPP;
        }
        for (int i = 0; earlier.unit() == Unit.VALU && i < earlier.resultCount(); i++) {
            // Only SGPRs that hold something for the other function can be read by it.
            if (earlier.operand(i) instanceof Registers result
                    && !result.isVector()
                    && result.unit() < Units.VCC
                    && !result.overlaps(Convention.RETURN_ADDRESS)
                    && (next.reads(result)
                            || (!next.is(Flag.CALL) && result.unit() > Convention.RETURN_ADDRESS.unit()))) {
                needed = SGPR_TO_VMEM;
            }
        }
        return needed - (next.is(Flag.CALL) ? 2 : 1);
    }

    /** gfx6 also reads a descriptor too early after the scalar unit has written it. */
    private static boolean writesAddress(MachineInstruction earlier, MachineInstruction load) {
        boolean takesDescriptor = load.operand(Slot.BASE) instanceof Registers base && base.dwords() > 2;
        boolean isLate = earlier.unit() == Unit.VALU || (earlier.unit() == Unit.SALU && takesDescriptor);
        for (int i = 0; isLate && i < earlier.resultCount(); i++) {
            if (earlier.operand(i) instanceof Registers result && load.reads(result)) {
                return true;
            }
        }
        return false;
    }

    private static boolean accessesMode(MachineInstruction instruction) {
        return instruction.opcode() == GpuOpcode.S_RFE_B64
                || (instruction.is(Flag.READS_MODE)
                        && instruction.is(Flag.SIDE_EFFECTS)
                        && !instruction.unit().isVectorMemory());
    }

    private boolean usesM0(MachineInstruction user) {
        if (user.get(Field.GDS) != 0 || (user.unit() == Unit.CONTROL && user.is(Flag.READS_M0))) {
            return target.has(Feature.HAZARD_M0_TO_MESSAGE);
        }
        return (user.is(Flag.READS_M0) || user.get(Field.LDS) != 0) && target.has(Feature.HAZARD_M0_TO_MOVREL);
    }

    /** What CDNA 3 needs between two VALU instructions. */
    private static int forwardingDistance(MachineInstruction earlier, MachineInstruction next) {
        boolean accessesLane = next.is(Flag.CROSS_LANE) && !next.is(Flag.MATRIX);
        if (accessesLane && earlier.writesExec()) {
            return EXEC_TO_LANE_ACCESS;
        }
        boolean swapsLanes = accessesLane && next.is(Flag.SIDE_EFFECTS);
        int distance = 0;
        for (int i = 0; i < earlier.resultCount(); i++) {
            if (!(earlier.operand(i) instanceof Registers result)) {
                continue;
            }
            if (!next.reads(result) && !(swapsLanes && next.writes(result))) {
                distance = Math.max(distance, next.writes(result) && writesPart(earlier) ? 1 : 0);
            } else if (!result.isVector()) {
                distance = SGPR_TO_VALU;
            } else if (accessesLane) {
                distance = Math.max(distance, swapsLanes ? 2 : 1);
            } else if (writesPart(earlier) || (earlier.is(Flag.TRANSCENDENTAL) && !next.is(Flag.TRANSCENDENTAL))) {
                distance = Math.max(distance, 1);
            }
        }
        return distance;
    }

    /** The guides name only results that move within a dword. LLVM also waits after most packed ones, and so do we. */
    private static boolean writesPart(MachineInstruction instruction) {
        if (instruction.is(Flag.PACKED) || instruction.is(Flag.MIXED)) {
            boolean takesHighHalf = instruction.fields().has(Field.OP_SEL_HI)
                    ? (instruction.get(Field.OP_SEL_HI) & 1) != 0
                    : instruction.is(Flag.PACKED);
            boolean isMove = instruction.opcode().operands().size() == 2;
            return (takesHighHalf && !isMove) || instruction.operand(Slot.PREVIOUS) instanceof Registers;
        }
        return instruction.fields().has(Field.DST_SEL)
                || instruction.opcode() == GpuOpcode.V_CVT_PKACCUM_U8_F32
                || (instruction.get(Field.OP_SEL) & HIGH_HALF_OF_RESULT) != 0
                || (!instruction.is(Flag.CROSS_LANE) && instruction.operand(Slot.PREVIOUS) instanceof Registers);
    }

    private int waitStatesOf(MachineInstruction instruction) {
        boolean isNop = instruction.opcode() == GpuOpcode.S_NOP;
        return isNop && instruction.operand(0) instanceof Bits count ? ((int) count.value() % longestNop) + 1 : 1;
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
    private boolean spoilsReplay() {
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
