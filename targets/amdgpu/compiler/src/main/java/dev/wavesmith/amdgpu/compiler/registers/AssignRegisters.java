package dev.wavesmith.amdgpu.compiler.registers;

import static java.util.Objects.requireNonNull;

import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachinePass;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.ObjIntConsumer;

/**
 * Replaces every virtual register by a physical one, by priority-ordered first fit over the live intervals of single
 * dwords.
 *
 * <p>Nearly always one sort and one pass do it. If a bank overflows although its pressure fits, other orders are tried,
 * short lives {@linkplain Hops hop} between the gaps, and tuples are cut. Otherwise the bank is {@linkplain SpillByPressure spilled} down to its budget; and if first fit then
 * fails, the spills are taken back and made again with more room left.
 */
public final class AssignRegisters implements MachinePass {
    private final boolean provesResult;
    private final ObjIntConsumer<MachineFunction> scheduler;

    /**
     * @param provesResult whether to check each assignment with {@link AssignmentChecker}
     * @param scheduler orders the code again once it has loads from scratch memory, within so many VGPRs
     */
    public AssignRegisters(boolean provesResult, ObjIntConsumer<MachineFunction> scheduler) {
        this.provesResult = provesResult;
        this.scheduler = scheduler;
    }

    @Override
    public void run(MachineFunction function) {
        Assignment assignment = Assignment.attempt(function);
        if (!assignment.isComplete()) {
            assignment = spillUntilComplete(function, assignment);
        }
        assignment.apply(provesResult);
    }

    /** Whether the registers of a bank find room as the function stands, without any copy or spill. */
    public static boolean fits(MachineFunction function, Bank bank) {
        return Assignment.fits(function, bank);
    }

    private Assignment spillUntilComplete(MachineFunction function, Assignment failed) {
        Map<Bank, RegisterSupply> supplies = new EnumMap<>(Bank.class);
        Assignment.SPILL_ORDER.forEach(bank -> supplies.put(bank, new RegisterSupply(function, bank)));
        UnspilledCode unspilled = new UnspilledCode(function);
        Assignment assignment = failed.withTuplesCut();
        while (!assignment.isComplete()) {
            Bank bank = assignment.overflowingBank();
            if (!requireNonNull(supplies.get(bank)).tighten(assignment)) {
                throw function.function()
                        .error("function '" + function.function().name() + "' cannot be compiled with only "
                                + RegisterSupply.budget(function, bank) + " " + bank + "s");
            }
            unspilled.restore();
            for (Bank each : Assignment.SPILL_ORDER) {
                spill(function, requireNonNull(supplies.get(each)), requireNonNull(supplies.get(Bank.AGPR)));
            }
            if (function.frame().spilled(Bank.VGPR) > 0) {
                scheduler.accept(
                        function, requireNonNull(supplies.get(Bank.VGPR)).limitForScheduling());
            }
            assignment = Assignment.attempt(function).withTuplesCut();
        }
        return assignment;
    }

    private static void spill(MachineFunction function, RegisterSupply supply, RegisterSupply agprs) {
        if (!supply.isShort()) {
            return;
        }
        Bank bank = supply.bank();
        int spareAgprs = bank == Bank.VGPR ? agprs.spareBeside(function.peakPressure(Bank.AGPR)) : 0;
        SpillByPressure spiller = SpillByPressure.plan(function, supply);
        SpillCode code = spiller.spills();
        if (bank == Bank.SGPR || LaneChanges.followTheGraph(function)) {
            spiller.apply();
            new Webs(function, bank, code.spilled()).split();
        } else {
            new SpillAtEachAccess(function, Renaming.wholesOf(function, code.spilled()), code).run();
        }
        new SpillSpace(function, bank, spareAgprs).settle(code.homes());
    }
}
