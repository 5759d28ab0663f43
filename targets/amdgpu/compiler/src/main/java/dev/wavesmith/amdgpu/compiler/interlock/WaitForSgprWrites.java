package dev.wavesmith.amdgpu.compiler.interlock;

import dev.wavesmith.amdgpu.compiler.mir.InstructionList;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.MachinePass;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.compiler.mir.Units;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.Unit;
import dev.wavesmith.ir.CallingConvention;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * On RDNA 4, once a VALU instruction has read a pair of SGPRs, later ALU writes to that pair are not tracked by the
 * hardware. This waits for such a write before its result is read, and before control leaves the function.
 *
 * <p>Which pairs have been read and which writes are outstanding is found by iterating over the wave's graph. A callee,
 * and a caller after the call, must assume that every pair has been read.
 */
public final class WaitForSgprWrites implements MachinePass {
    /** The numbered SGPRs and VCC. */
    private static final int UNITS = Units.VCC + 2;

    // A state is three sets of units, one after another.
    private static final int READ = 0;
    private static final int FROM_SALU = UNITS;
    private static final int FROM_VALU = 2 * UNITS;

    @Override
    public void run(MachineFunction function) {
        if (!function.target().has(Feature.HAZARD_SGPR_READ_THEN_WRITE)) {
            return;
        }
        List<BitSet> atStart = new ArrayList<>();
        List<InstructionList> rewritten = new ArrayList<>();
        for (MachineBlock block : function.blocks()) {
            atStart.add(new BitSet());
            rewritten.add(block.instructions());
        }
        CallingConvention convention = function.function().callingConvention();
        atStart.getFirst().set(READ, UNITS, !convention.isKernel() && !convention.isShader());
        BitSet stale = new BitSet();
        stale.set(0, atStart.size());
        for (int index = 0; index >= 0; index = InsertWaits.nextStale(stale, index)) {
            MachineBlock block = function.blocks().get(index);
            BitSet state = (BitSet) atStart.get(index).clone();
            stale.clear(index);
            rewritten.set(index, rewrite(block, state));
            for (MachineBlock successor : block.waveSuccessors()) {
                BitSet known = atStart.get(successor.index());
                int before = known.cardinality();
                known.or(state);
                stale.set(successor.index(), stale.get(successor.index()) || known.cardinality() > before);
            }
        }
        for (MachineBlock block : function.blocks()) {
            block.setInstructions(rewritten.get(block.index()));
        }
    }

    private static InstructionList rewrite(MachineBlock block, BitSet state) {
        InstructionList out = new InstructionList(block.instructions().size());
        for (MachineInstruction instruction : block.code()) {
            await(neededBy(instruction, state), instruction, out, state);
            out.add(instruction);
            execute(instruction, state);
        }
        if (block.waveSuccessors().isEmpty() && (out.isEmpty() || !out.getLast().is(Flag.NO_FALL_THROUGH))) {
            // A shader hands its results to the code that follows it.
            await(neededFor(0, UNITS, true, state), out.isEmpty() ? null : out.getLast(), out, state);
        }
        return out;
    }

    private static void await(int results, @Nullable MachineInstruction beside, InstructionList out, BitSet state) {
        if (results != 0) {
            out.add(AluWait.of(results).setOrigin(beside == null ? null : beside.origin()));
            settle(results, state);
        }
    }

    private static int neededBy(MachineInstruction instruction, BitSet state) {
        if (HazardWindow.leavesFunction(instruction)) {
            return neededFor(0, UNITS, true, state);
        }
        boolean isVector = instruction.unit() == Unit.VALU;
        int needed = 0;
        for (MachineInstruction half = instruction; half != null; half = half.second()) {
            for (int i = half.resultCount();
                    i < half.operandCount() && !half.unit().isMemory();
                    i++) {
                if (half.operand(i) instanceof Registers source && source.unit() < UNITS) {
                    needed |= neededFor(source.unit(), source.end(), isVector, state);
                }
            }
        }
        return needed;
    }

    /** The scalar unit still waits for what the VALU writes. */
    private static int neededFor(int first, int end, boolean isVectorRead, BitSet state) {
        int needed = 0;
        for (int unit = first; unit < end; unit++) {
            needed |= state.get(FROM_SALU + unit) ? AluWait.SGPRS_FROM_SALU : 0;
            if (isVectorRead && state.get(FROM_VALU + unit)) {
                needed |= unit < Units.VCC ? AluWait.SGPRS_FROM_VALU : AluWait.VCC_FROM_VALU;
            }
        }
        return needed;
    }

    private static void settle(int results, BitSet state) {
        if ((results & AluWait.SGPRS_FROM_SALU) != 0) {
            state.clear(FROM_SALU, FROM_SALU + UNITS);
        }
        if ((results & AluWait.SGPRS_FROM_VALU) != 0) {
            state.clear(FROM_VALU, FROM_VALU + Units.VCC);
        }
        if ((results & AluWait.VCC_FROM_VALU) != 0) {
            state.clear(FROM_VALU + Units.VCC, FROM_VALU + UNITS);
        }
    }

    private static void execute(MachineInstruction instruction, BitSet state) {
        boolean isVector = instruction.unit() == Unit.VALU;
        if (instruction.is(Flag.CALL)) {
            state.set(READ, UNITS);
            return;
        } else if (instruction.unit().isMemory()) {
            if (waitsForAllScalarWrites(instruction.unit())) {
                state.clear(FROM_SALU, FROM_VALU + UNITS);
            }
            return;
        }
        for (MachineInstruction half = instruction; half != null; half = half.second()) {
            for (int i = half.operandCount() - 1; i >= 0; i--) {
                if (!(half.operand(i) instanceof Registers registers) || registers.unit() >= UNITS) {
                    continue;
                }
                if (i < half.resultCount()) {
                    for (int unit = registers.unit(); unit < registers.end(); unit++) {
                        state.set((isVector ? FROM_VALU : FROM_SALU) + unit, state.get(READ + unit));
                    }
                } else if (isVector) {
                    state.set(READ + (registers.unit() & ~1), READ + ((registers.end() + 1) & ~1));
                } else if (state.get(READ + registers.unit())) {
                    // The scalar unit reads such a pair only once the VALU's writes of its kind have arrived.
                    settle(registers.unit() < Units.VCC ? AluWait.SGPRS_FROM_VALU : AluWait.VCC_FROM_VALU, state);
                }
            }
        }
    }

    private static boolean waitsForAllScalarWrites(Unit unit) {
        return unit == Unit.SMEM || unit == Unit.BUFFER || unit == Unit.IMAGE;
    }
}
