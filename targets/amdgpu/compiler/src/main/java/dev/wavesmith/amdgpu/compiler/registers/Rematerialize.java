package dev.wavesmith.amdgpu.compiler.registers;

import static java.util.Objects.requireNonNull;

import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.InstructionList;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.MachinePass;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.RegisterPressure;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.compiler.mir.Units;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.LatencyClass;
import dev.wavesmith.amdgpu.isa.Unit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where VGPRs would spill, computes cheap values again beside their uses instead of keeping them (Briggs, Cooper and
 * Torczon, PLDI 1992). Typical are the dozens of LDS addresses that a loop needs, each one operation away from a common base.
 *
 * <p>A value is cheap if one plain integer instruction makes it from constants, SGPRs and at most one VGPR, none of which
 * is ever written again. That VGPR then lives longer, so it must serve several values. The spiller makes constants again by itself.
 */
public final class Rematerialize implements MachinePass {
    /** What first fit wastes between tuples, and so what must be free for nothing to spill. */
    private static final int VGPRS_FOR_GAPS = 8;

    /** In instructions. Uses that are closer share one new value. */
    private static final int LONGEST_SHARING = 64;

    @Override
    public void run(MachineFunction function) {
        int room = function.limits().vgprBudget() + function.limits().agprBudget() - VGPRS_FOR_GAPS;
        if (function.blocks().size() == 1 || function.peakPressure(Bank.VGPR) <= room || function.hasLaneModes()) {
            return;
        }
        RegisterPressure pressure = new RegisterPressure(function);
        MachineBlock tightest = function.entry();
        int peak = room;
        for (MachineBlock block : function.blocks().reversed()) {
            pressure.startAtEndOf(block);
            pressure.resetPeaks();
            pressure.pass(block.code(), 0, block.code().length);
            tightest = pressure.peak(Bank.VGPR) > peak ? block : tightest;
            peak = Math.max(peak, pressure.peak(Bank.VGPR));
        }
        if (peak > room) {
            for (MachineBlock block : function.blocks()
                    .subList(tightest.index(), function.blocks().size())
                    .reversed()) {
                pressure.startAtEndOf(block);
                pressure.pass(block.code(), 0, block.code().length);
            }
            remake(function, new Recipes(function).choose(pressure, peak - room));
        }
    }

    /** The instructions that write each unit, and what it would cost to run them at every use. */
    private static final class Recipes {
        private final MachineFunction function;

        // By unit.
        private final @Nullable MachineInstruction[] writers;
        private final int[] writes;
        private final boolean[] isInLoop;
        private final boolean[] isReadAcrossLanes;
        private final long[] reads;

        Recipes(MachineFunction function) {
            this.function = function;
            writers = new MachineInstruction[function.unitCount()];
            writes = new int[writers.length];
            isInLoop = new boolean[writers.length];
            isReadAcrossLanes = new boolean[writers.length];
            reads = new long[writers.length];
            for (MachineBlock block : function.blocks()) {
                for (MachineInstruction instruction : block.code()) {
                    survey(instruction, block);
                }
            }
        }

        private void survey(MachineInstruction instruction, MachineBlock block) {
            for (int index = 0; index < instruction.operandCount(); index++) {
                if (!(instruction.operand(index) instanceof Registers operand)) {
                    continue;
                }
                for (int unit = operand.unit(); unit < operand.end(); unit++) {
                    if (index < instruction.resultCount()) {
                        writers[unit] = instruction;
                        writes[unit]++;
                        isInLoop[unit] = block.loopDepth() > 0;
                    } else {
                        reads[unit] += Candidates.weight(block);
                        isReadAcrossLanes[unit] |= crossesLanes(instruction);
                    }
                }
            }
        }

        /** By unit: the recipes of up to so many values that are live, those with fewest uses first. */
        @Nullable
        MachineInstruction[] choose(RegisterPressure live, int wanted) {
            Map<Integer, List<Integer>> byBase = new LinkedHashMap<>();
            for (int unit = Units.FIRST_VIRTUAL; unit < writers.length; unit++) {
                if (live.isLive(unit) && isCheap(unit)) {
                    byBase.computeIfAbsent(baseOf(requireNonNull(writers[unit])), _ -> new ArrayList<>())
                            .add(unit);
                }
            }
            List<Integer> units = new ArrayList<>();
            int newBases = 0;
            for (Map.Entry<Integer, List<Integer>> family : byBase.entrySet()) {
                boolean isKeptAnyway = family.getKey() == 0 || live.isLive(family.getKey());
                if (isKeptAnyway || family.getValue().size() > 1) {
                    family.getValue().stream()
                            .filter(unit -> !byBase.containsKey(unit))
                            .forEach(units::add);
                    newBases += isKeptAnyway ? 0 : 1;
                }
            }
            units.sort(Comparator.comparingLong(unit -> reads[unit]));
            @Nullable MachineInstruction[] chosen = new MachineInstruction[writers.length];
            units.stream().limit((long) wanted + newBases).forEach(unit -> chosen[unit] = writers[unit]);
            return chosen;
        }

        private boolean isCheap(int unit) {
            if (!(writers[unit] instanceof MachineInstruction writer)
                    || writes[unit] != 1
                    || function.whole(unit).dwords() != 1) {
                return false;
            }
            boolean isCheap = function.bank(unit) == Bank.VGPR && isPlain(writer) && !isReadAcrossLanes[unit];
            int vgprs = 0;
            for (int index = 1; isCheap && index < writer.operandCount(); index++) {
                if (writer.operand(index) instanceof Registers source) {
                    // An SGPR may change in a loop after a lane has left it.
                    isCheap = source.isVirtual()
                            && source.dwords() == 1
                            && writes[source.unit()] == 1
                            && (source.isVector() || !isInLoop[source.unit()]);
                    vgprs += source.isVector() ? 1 : 0;
                }
            }
            return isCheap && vgprs <= 1;
        }

        private static boolean isPlain(MachineInstruction writer) {
            return writer.unit() == Unit.VALU
                    && writer.opcode().latencyClass() == LatencyClass.VALU
                    && writer.resultCount() == 1
                    && writer.fields().isEmpty()
                    && !writer.is(Flag.READS_MODE)
                    && !writer.isBarrier()
                    && !crossesLanes(writer);
        }

        private static boolean crossesLanes(MachineInstruction instruction) {
            return instruction.is(Flag.CROSS_LANE) || instruction.chosenEncoding() != null;
        }

        /** The unit of its VGPR source, or 0. */
        private static int baseOf(MachineInstruction recipe) {
            for (int index = 1; index < recipe.operandCount(); index++) {
                if (recipe.operand(index) instanceof Registers source && source.isVector()) {
                    return source.unit();
                }
            }
            return 0;
        }
    }

    private static void remake(MachineFunction function, @Nullable MachineInstruction[] recipes) {
        int[] fresh = Renaming.identity(function);
        int[] freshUntil = new int[recipes.length];
        int position = 0;
        for (MachineBlock block : function.blocks()) {
            InstructionList code = new InstructionList(block.instructions().size());
            position += LONGEST_SHARING;
            for (MachineInstruction instruction : block.code()) {
                position += instruction.writesExec() || instruction.is(Flag.CALL) ? LONGEST_SHARING : 1;
                for (int index = instruction.resultCount(); index < instruction.operandCount(); index++) {
                    if (instruction.operand(index) instanceof Registers source
                            && recipes[source.unit()] instanceof MachineInstruction recipe) {
                        if (freshUntil[source.unit()] <= position) {
                            code.add(repeat(recipe, function.newRegisters(Bank.VGPR, 1)));
                            fresh[source.unit()] = code.getLast().registers(0).unit();
                        }
                        freshUntil[source.unit()] = position + LONGEST_SHARING;
                        instruction.setOperand(index, function.whole(fresh[source.unit()]));
                    }
                }
                if (instruction.resultCount() != 1
                        || !(instruction.operand(0) instanceof Registers result)
                        || recipes[result.unit()] == null) {
                    code.add(instruction);
                }
            }
            block.setInstructions(code);
        }
        function.forgetLiveness();
    }

    private static MachineInstruction repeat(MachineInstruction recipe, Registers result) {
        Operand[] operands = new Operand[recipe.operandCount()];
        Arrays.setAll(operands, index -> index == 0 ? result : recipe.operand(index));
        return new MachineInstruction(recipe.opcode(), operands).setOrigin(recipe.origin());
    }
}
