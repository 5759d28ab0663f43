package dev.wavesmith.amdgpu.compiler.schedule;

import dev.wavesmith.amdgpu.compiler.mir.RegisterPressure;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.MachinePass;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.Target;
import java.util.function.Predicate;

/**
 * Orders each stretch to hide latency and to keep the matrix unit busy, within the registers of every bank that the
 * function's occupancy allows.
 *
 * <p>Expects virtual registers in the order of {@link LowerPressure}. Afterwards no point has more live than the limit, or
 * than it had before. Even within the occupancy, a stretch gets only a few VGPRs more than the function needs, and room
 * for its loads to be in flight together; a function that states its most waves gets all that those leave.
 */
public final class Schedule implements MachinePass {
    /** Left free below a limit, for what first fit wastes. */
    static final int VGPR_SLACK = 3;

    /** The same where tuples are as wide as the operands of matrix products. */
    private static final int MATRIX_VGPR_SLACK = 10;

    /** SGPRs are left for fixed registers too, which the pressure leaves out. */
    private static final int SGPR_SLACK = 16;

    private static final int VGPRS_FOR_ARITHMETIC = 4;
    private static final int MOST_VGPRS_FOR_LOADS = 32;

    /** The operands of a few products. Their latency costs a matrix loop more than a wave of occupancy does. */
    private static final int VGPRS_FOR_PRODUCTS = 48;

    /** With fewer than this left below the budget, it is worth asking whether first fit can place the new order. */
    private static final int SAFE_MARGIN = 64;

    private static final int FIRST_RETREAT = 8;

    private final Predicate<MachineFunction> fits;

    /** @param fits whether the VGPRs of a function can be assigned without spilling */
    public Schedule(Predicate<MachineFunction> fits) {
        this.fits = fits;
    }

    @Override
    public void run(MachineFunction function) {
        RegisterPressure pressure = new RegisterPressure(function);
        int needed = function.peakPressure(Bank.VGPR);
        int budget = function.limits().vgprBudget();
        boolean multiplies = function.has(Flag.MATRIX);
        int limit = affordableVgprs(function, needed, function.peakPressure(Bank.AGPR), multiplies);
        boolean savesVgprs = !multiplies
                && function.limits().maxWaves()
                        == function.target().capacities().wavesPerSimd();
        int most = savesVgprs ? Math.min(limit, needed + VGPRS_FOR_ARITHMETIC + MOST_VGPRS_FOR_LOADS) : limit;
        boolean mayNotFit = needed <= budget && most > budget - Math.min(SAFE_MARGIN, budget / 4);
        MachineInstruction[][] lowOrder = mayNotFit
                ? function.blocks().stream().map(block -> block.code().clone()).toArray(MachineInstruction[][]::new)
                : null;
        order(function, pressure, limit, savesVgprs ? needed + VGPRS_FOR_ARITHMETIC : limit);
        for (int retreat = FIRST_RETREAT;
                lowOrder != null && limit > needed - FIRST_RETREAT && !fits.test(function);
                retreat *= 2) {
            for (MachineBlock block : function.blocks()) {
                System.arraycopy(lowOrder[block.index()], 0, block.code(), 0, block.code().length);
            }
            limit = Math.min(limit, most) - retreat;
            order(function, pressure, limit, limit);
        }
    }

    /** Orders a function that has spill code, within so many VGPRs. */
    public static void reorder(MachineFunction function, int vgprs) {
        order(function, new RegisterPressure(function), vgprs - MATRIX_VGPR_SLACK, vgprs);
    }

    /** A stretch may have {@code forArithmetic} VGPRs and those of its loads, but never more than {@code affordable}. */
    private static void order(MachineFunction function, RegisterPressure pressure, int affordable, int forArithmetic) {
        function.noteReordering();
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
                    for (int index = end - 1; index >= start; index--) {
                        scheduler.pass(code[index]);
                    }
                    continue;
                }
                function.checkCancelled();
                graph.build(code, start, end);
                int wanted = forArithmetic + vgprsForLoads(graph);
                scheduler.schedule(code, start, limits(function, Math.min(affordable, wanted)));
            }
        }
    }

    /** In the order of the banks. */
    private static int[] limits(MachineFunction function, int vgprs) {
        return new int[] {
            function.limits().sgprBudget() - SGPR_SLACK,
            vgprs,
            function.limits().agprBudget()
        };
    }

    private static int affordableVgprs(MachineFunction function, int needed, int agprs, boolean multiplies) {
        Target target = function.target();
        int slack = multiplies ? MATRIX_VGPR_SLACK : VGPR_SLACK;
        int beside = target.has(Feature.UNIFIED_VECTOR_REGISTERS) ? agprs : 0;
        int wanted = needed + beside + slack + (multiplies ? VGPRS_FOR_PRODUCTS : 0);
        int waves =
                Math.min(target.occupancyWithVgprs(wanted), function.limits().maxWaves());
        return Math.min(target.vgprsAtOccupancy(waves), function.limits().vgprBudget()) - slack;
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
