package dev.wavesmith.amdgpu.compiler.interlock;

import static dev.wavesmith.amdgpu.compiler.interlock.HazardWindow.CLEAR;
import static dev.wavesmith.amdgpu.compiler.interlock.HazardWindow.HAZARD;
import static dev.wavesmith.amdgpu.compiler.interlock.HazardWindow.leavesFunction;

import dev.wavesmith.amdgpu.compiler.frame.Convention;
import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.compiler.mir.Units;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.OperandSpec;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.Unit;
import java.util.BitSet;
import java.util.List;

/** The cases in which RDNA 3 hands an instruction a stale ALU result, and what has to go between the two. */
final class ForwardingHazards {
    /** A transcendental's result is safe after more than this many VALU instructions, or a second transcendental. */
    private static final int TRANSCENDENTAL_WINDOW = 5;
    /** The most VALU instructions between the first write and the use, in a case of partial forwarding. */
    private static final int PARTIAL_FORWARDING_WINDOW = 8;

    /** The message that gives the VGPRs back. */
    private static final Bits DEALLOCATE = Bits.of(3);

    // A probe's state is a count of VALU instructions, and these.
    private static final int COUNT_MASK = 0xff;
    private static final int SAW_TRANSCENDENTAL = 0x100;
    private static final int SAW_SOURCE_WRITE = 0x100;
    private static final int SAW_EXEC_WRITE = 0x200;

    private final Target target;
    private final HazardWindow window;
    private final boolean checksMasks;
    /** The units that any transcendental writes, and those that any VALU instruction reads as a lane mask. */
    private final BitSet transcendentalResults = new BitSet();

    private final BitSet laneMasks = new BitSet();

    /** The fewest on any path, or 0 where that is not known yet. It saves most searches. */
    private int valusSinceTranscendental;

    /** By block: the same at its end. */
    private final int[] valusAtEnd;

    ForwardingHazards(MachineFunction function, HazardWindow window) {
        this.target = function.target();
        this.window = window;
        this.valusAtEnd = new int[function.blocks().size()];
        this.checksMasks = target.has(Feature.HAZARD_VALU_MASK_WRITE) && !target.isWave32();
        laneMasks.set(0, Convention.isEntry(function.function()) ? 0 : Units.EXEC);
        if (checksMasks || target.has(Feature.HAZARD_TRANSCENDENTAL_USE)) {
            for (MachineBlock block : function.blocks()) {
                for (MachineInstruction instruction : block.code()) {
                    survey(instruction);
                }
            }
        }
    }

    private void survey(MachineInstruction instruction) {
        if (leavesFunction(instruction)) {
            laneMasks.set(0, Units.EXEC);
        }
        if (instruction.is(Flag.TRANSCENDENTAL) && instruction.operand(0) instanceof Registers result) {
            transcendentalResults.set(result.unit(), result.end());
        }
        for (int i = instruction.resultCount(); checksMasks && i < instruction.operandCount(); i++) {
            if (instruction.operand(i) instanceof Registers source && isLaneMask(instruction, i)) {
                laneMasks.set(source.unit(), source.end());
            }
        }
    }

    void enter(MachineBlock block) {
        valusSinceTranscendental = TRANSCENDENTAL_WINDOW + 1;
        for (MachineBlock predecessor : window.predecessorsOf(block)) {
            valusSinceTranscendental = Math.min(valusSinceTranscendental, valusAtEnd[predecessor.index()]);
        }
    }

    void leave(MachineBlock block) {
        valusAtEnd[block.index()] = valusSinceTranscendental;
    }

    void fixBefore(MachineInstruction next) {
        if (next.opcode() == GpuOpcode.S_SENDMSG
                && target.has(Feature.HAZARD_DEALLOCATION)
                && next.operand(0).equals(DEALLOCATE)
                && window.finds((earlier, _) -> earlier.opcode() == GpuOpcode.S_NOP ? CLEAR : HAZARD)) {
            window.insert(new MachineInstruction(GpuOpcode.S_NOP, Bits.ZERO), next);
        }
        if (next.unit() != Unit.VALU && !leavesFunction(next)) {
            return;
        }
        if (usesEarlyTranscendental(next) || forwardsPartially(next)) {
            window.insert(AluWait.of(AluWait.VECTOR_RESULTS), next);
        }
        if (next.is(Flag.MATRIX) && target.has(Feature.HAZARD_WMMA_OVERLAP) && multipliesLastProduct(next)) {
            window.insert(new MachineInstruction(GpuOpcode.V_NOP), next);
        }
        if (isPermlane(next) && target.has(Feature.HAZARD_CMPX_TO_PERMLANE) && followsCmpx()) {
            // The hardware discards a v_nop too early for it to help.
            Registers source = next.registers(next.resultCount());
            window.insert(new MachineInstruction(GpuOpcode.V_MOV_B32, source, source), next);
        }
    }

    /**
     * In wave64, an SGPR that was read as a lane mask and is then rewritten can be read back with its old value. ACO lets
     * that expire when the VALU reads another SGPR; LLVM no longer does.
     */
    void fixAfter(MachineInstruction last) {
        if (last.unit() == Unit.VALU) {
            valusSinceTranscendental = last.is(Flag.TRANSCENDENTAL) ? 0 : valusSinceTranscendental + 1;
        }
        if (!checksMasks) {
            return;
        }
        int due = 0;
        for (int i = 0; i < last.resultCount(); i++) {
            if (last.operand(i) instanceof Registers result && !result.isVector() && wasJustLaneMask(result, last)) {
                int fromValu = (result.unit() & ~1) == Units.VCC ? AluWait.VCC_FROM_VALU : AluWait.SGPRS_FROM_VALU;
                due |= last.unit() == Unit.VALU ? fromValu : AluWait.SGPRS_FROM_SALU;
            }
        }
        if (due != 0) {
            window.insert(AluWait.of(due), last);
        }
    }

    private boolean wasJustLaneMask(Registers result, MachineInstruction writer) {
        boolean isAlu = writer.unit() == Unit.SALU || writer.unit() == Unit.VALU;
        if (!isAlu || result.unit() >= Units.M0 || !intersects(laneMasks, result)) {
            return false;
        }
        // Bit 0 of the state says that the writer is passed. The others are the dwords that were rewritten before.
        int all = (1 << result.dwords()) - 1;
        return window.finds((earlier, state) -> {
            if (earlier.is(Flag.CALL)) {
                return HAZARD;
            }
            for (int i = earlier.resultCount(); i < earlier.operandCount(); i++) {
                if (earlier.operand(i) instanceof Registers source
                        && isLaneMask(earlier, i)
                        && source.overlaps(result)
                        && !(state == 0 && earlier.equals(writer))) {
                    return HAZARD;
                }
            }
            int replaced = state >> 1;
            for (int dword = 0; state != 0 && dword < result.dwords(); dword++) {
                replaced |= earlier.writes(result.dword(dword)) ? 1 << dword : 0;
            }
            return replaced == all ? CLEAR : replaced << 1 | 1;
        });
    }

    /** A source past those in the table is the VCC of {@code v_div_fmas}, or M0. */
    private static boolean isLaneMask(MachineInstruction instruction, int index) {
        List<OperandSpec> specs = instruction.opcode().operands();
        return instruction.unit() == Unit.VALU
                && (index < specs.size() ? specs.get(index).isLaneMask() : instruction.is(Flag.READS_VCC));
    }

    private boolean usesEarlyTranscendental(MachineInstruction next) {
        return target.has(Feature.HAZARD_TRANSCENDENTAL_USE)
                && valusSinceTranscendental <= TRANSCENDENTAL_WINDOW
                && (leavesFunction(next) || readsAny(next, transcendentalResults))
                && window.finds((earlier, state) -> {
                    if (earlier.unit() != Unit.VALU) {
                        return drainsVectorAlu(earlier) ? CLEAR : state;
                    }
                    boolean isTranscendental = earlier.is(Flag.TRANSCENDENTAL);
                    if (isTranscendental && writesSourceOf(earlier, next)) {
                        return HAZARD;
                    }
                    boolean isSecond = isTranscendental && (state & SAW_TRANSCENDENTAL) != 0;
                    boolean isPast = isSecond || (state & COUNT_MASK) == TRANSCENDENTAL_WINDOW;
                    return isPast ? CLEAR : (state + 1) | (isTranscendental ? SAW_TRANSCENDENTAL : 0);
                });
    }

    /** In wave64: two sources that were written shortly before, one on each side of a scalar write of EXEC. */
    private boolean forwardsPartially(MachineInstruction next) {
        return target.has(Feature.HAZARD_PARTIAL_FORWARDING)
                && !target.isWave32()
                && window.finds((earlier, state) -> {
                    if (earlier.unit() != Unit.VALU) {
                        if (earlier.is(Flag.CALL)) {
                            return (state & SAW_EXEC_WRITE) != 0 ? HAZARD : CLEAR;
                        }
                        boolean separates =
                                earlier.writesExec() && ((state & SAW_SOURCE_WRITE) != 0 || leavesFunction(next));
                        return drainsVectorAlu(earlier) ? CLEAR : state | (separates ? SAW_EXEC_WRITE : 0);
                    }
                    boolean writesSource = writesSourceOf(earlier, next);
                    if (writesSource && (state & SAW_EXEC_WRITE) != 0) {
                        return HAZARD;
                    }
                    boolean isPast = (state & COUNT_MASK) == PARTIAL_FORWARDING_WINDOW;
                    return isPast ? CLEAR : (state + 1) | (writesSource ? SAW_SOURCE_WRITE : 0);
                });
    }

    private boolean multipliesLastProduct(MachineInstruction next) {
        Registers left = next.registers(next.opcode().operandIndex(Slot.SRC0));
        Registers right = next.registers(next.opcode().operandIndex(Slot.SRC1));
        return window.finds((earlier, state) -> {
            if (earlier.unit() != Unit.VALU) {
                return earlier.is(Flag.CALL) ? HAZARD : state;
            }
            boolean writesIndices = next.is(Flag.SPARSE)
                    && next.operand(Slot.SRC2) instanceof Registers indices
                    && earlier.writes(indices);
            return earlier.is(Flag.MATRIX) && (earlier.writes(left) || earlier.writes(right) || writesIndices)
                    ? HAZARD
                    : CLEAR;
        });
    }

    private boolean followsCmpx() {
        return window.finds((earlier, state) -> {
            if (earlier.unit() != Unit.VALU || earlier.opcode() == GpuOpcode.V_NOP) {
                return earlier.is(Flag.CALL) ? HAZARD : state;
            }
            return earlier.writesExec() ? HAZARD : CLEAR;
        });
    }

    private static boolean isPermlane(MachineInstruction instruction) {
        return instruction.is(Flag.CROSS_LANE)
                && !instruction.is(Flag.MATRIX)
                && instruction.is(Flag.READS_EXEC)
                && !instruction.is(Flag.READS_MODE)
                && instruction.registers(0).isVector();
    }

    /** Whether the instruction does not start until all VALU instructions before it have written their VGPRs. */
    static boolean drainsVectorAlu(MachineInstruction instruction) {
        Unit unit = instruction.unit();
        return AluWait.waitsFor(AluWait.VECTOR_RESULTS, instruction)
                || unit.isVectorMemory()
                || unit == Unit.LDS
                || unit == Unit.EXPORT;
    }

    private static boolean writesSourceOf(MachineInstruction writer, MachineInstruction reader) {
        if (writer.resultCount() > 0 && writer.operand(0) instanceof Registers result && result.isVector()) {
            MachineInstruction second = reader.second();
            return leavesFunction(reader) || reader.reads(result) || (second != null && second.reads(result));
        }
        return false;
    }

    private static boolean readsAny(MachineInstruction instruction, BitSet units) {
        for (MachineInstruction half = instruction; half != null; half = half.second()) {
            for (int i = half.resultCount(); i < half.operandCount(); i++) {
                if (half.operand(i) instanceof Registers source && intersects(units, source)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean intersects(BitSet units, Registers registers) {
        int first = units.nextSetBit(registers.unit());
        return first >= 0 && first < registers.end();
    }
}
