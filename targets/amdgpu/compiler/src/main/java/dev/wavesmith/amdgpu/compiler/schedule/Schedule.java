package dev.wavesmith.amdgpu.compiler.schedule;

import dev.wavesmith.amdgpu.compiler.abi.FunctionLimits;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.MachinePass;
import dev.wavesmith.amdgpu.compiler.mir.RegisterPressure;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.Target;
import java.util.function.BiPredicate;

/**
 * Orders each stretch to hide latency and to keep the matrix unit busy, within the registers of every bank that the
 * function's occupancy allows.
 *
 * <p>Expects virtual registers in the order of {@link LowerPressure}. Afterwards no point has more live than the limit, or
 * than it had before. Even within the occupancy, a stretch gets only a few VGPRs more than the function needs, and room
 * for its loads to be in flight together. A function that multiplies matrices, or states its most waves, gets them all.
 *
 * <p>Pressure does not count the gaps between tuples. So if a bank comes close to its budget, the allocator is asked, and
 * if it finds no room, the function is ordered again with less. Hiding latency is never worth a spill.
 */
public final class Schedule implements MachinePass {
    /** Left free below a limit, for what first fit wastes. */
    static final int VGPR_SLACK = 3;

    /** The same where tuples are as wide as the operands of matrix products. */
    private static final int MATRIX_VGPR_SLACK = 10;

    private static final int VGPRS_FOR_ARITHMETIC = 4;
    private static final int MOST_VGPRS_FOR_LOADS = 32;

    /** The operands of a few products. Their latency costs a matrix loop more than a wave of occupancy does. */
    private static final int VGPRS_FOR_PRODUCTS = 48;

    /** Gaps are not known to waste more than a third of a bank. */
    private static final int SAFE_PERCENT = 66;

    /** Each further retreat is twice as long. */
    private static final int FIRST_RETREAT = 8;

    /** A stretch may have {@code forArithmetic} VGPRs and those of its loads, but never more than {@code vgprs}. */
    private record Allowance(int sgprs, int vgprs, int forArithmetic) {
        Allowance with(Bank bank, int most) {
            return bank == Bank.SGPR
                    ? new Allowance(most, vgprs, forArithmetic)
                    : new Allowance(sgprs, most, forArithmetic);
        }
    }

    private final BiPredicate<MachineFunction, Bank> fits;

    /** @param fits whether the registers of a bank can be assigned without spilling */
    public Schedule(BiPredicate<MachineFunction, Bank> fits) {
        this.fits = fits;
    }

    @Override
    public void run(MachineFunction function) {
        int neededVgprs = function.peakPressure(Bank.VGPR);
        int neededSgprs = function.peakPressure(Bank.SGPR);
        MachineInstruction[][] lowOrder =
                new MachineInstruction[function.blocks().size()][];
        for (MachineBlock block : function.blocks()) {
            lowOrder[block.index()] = block.code().clone();
        }
        Allowance allowance = allowanceOf(function, neededVgprs);
        order(function, allowance);
        allowance = retreat(function, Bank.SGPR, neededSgprs, allowance, lowOrder);
        retreat(function, Bank.VGPR, neededVgprs, allowance, lowOrder);
    }

    private Allowance retreat(
            MachineFunction function, Bank bank, int needed, Allowance first, MachineInstruction[][] lowOrder) {
        int budget = bank == Bank.SGPR
                ? function.limits().sgprBudget()
                : function.limits().vgprBudget();
        Allowance allowance = first;
        int limit = function.peakPressure(bank);
        if (needed > budget || 100 * limit <= SAFE_PERCENT * budget) {
            return allowance;
        }
        for (int step = FIRST_RETREAT; limit > needed - FIRST_RETREAT && !fits.test(function, bank); step *= 2) {
            for (MachineBlock block : function.blocks()) {
                System.arraycopy(lowOrder[block.index()], 0, block.code(), 0, block.code().length);
            }
            limit -= step;
            allowance = allowance.with(bank, limit);
            order(function, allowance);
        }
        return allowance;
    }

    /** Orders a function that has spill code, within so many VGPRs. */
    public static void reorder(MachineFunction function, int vgprs) {
        order(function, new Allowance(0, vgprs - MATRIX_VGPR_SLACK, vgprs));
    }

    /** A quarter is left for fixed registers, which the pressure leaves out, and for the gaps between wide scalar loads. */
    static int sgprLimit(MachineFunction function) {
        return function.limits().sgprBudget() * 3 / 4;
    }

    private static Allowance allowanceOf(MachineFunction function, int needed) {
        Target target = function.target();
        FunctionLimits limits = function.limits();
        boolean multiplies = function.has(Flag.MATRIX);
        int slack = multiplies ? MATRIX_VGPR_SLACK : VGPR_SLACK;
        int agprs = target.has(Feature.UNIFIED_VECTOR_REGISTERS) ? function.peakPressure(Bank.AGPR) : 0;
        int wanted = needed + agprs + slack + (multiplies ? VGPRS_FOR_PRODUCTS : 0);
        int waves = Math.min(target.occupancyWithVgprs(wanted), limits.maxWaves());
        int affordable = Math.min(target.vgprsAtOccupancy(waves), limits.vgprBudget()) - slack;
        boolean savesVgprs =
                !multiplies && limits.maxWaves() == target.capacities().wavesPerSimd();
        return new Allowance(sgprLimit(function), affordable, savesVgprs ? needed + VGPRS_FOR_ARITHMETIC : affordable);
    }

    private static void order(MachineFunction function, Allowance allowance) {
        RegisterPressure pressure = new RegisterPressure(function);
        Dependences graph = new Dependences(function, function.unitCount());
        BottomUp scheduler = new BottomUp(function, graph, pressure);
        Stretches stretches = new Stretches();
        for (MachineBlock block : function.blocks().reversed()) {
            pressure.startAtEndOf(block);
            scheduler.beginBlock();
            MachineInstruction[] code = block.code();
            for (int stretch = stretches.cut(code) - 1; stretch >= 0; stretch--) {
                int start = stretches.start(stretch);
                int end = stretches.end(stretch);
                if (!stretches.hasChoice(code, stretch)) {
                    scheduler.pass(code, start, end);
                    continue;
                }
                function.checkCancelled();
                graph.build(code, start, end);
                int vgprs = Math.min(allowance.vgprs(), allowance.forArithmetic() + vgprsForLoads(graph));
                scheduler.schedule(
                        code, start, allowance.sgprs(), vgprs, function.limits().agprBudget());
            }
        }
        function.noteReordering(pressure);
    }

    private static int vgprsForLoads(Dependences graph) {
        int dwords = 0;
        for (int node = 0; node < graph.count(); node++) {
            MachineInstruction instruction = graph.instruction(node);
            if (instruction.unit().isMemory()
                    && instruction.resultCount() > 0
                    && instruction.operand(0) instanceof Registers loaded
                    && loaded.isVector()) {
                dwords += loaded.dwords();
            }
        }
        return Math.min(dwords, MOST_VGPRS_FOR_LOADS);
    }
}
