package dev.wavesmith.amdgpu.compiler.report;

import dev.wavesmith.amdgpu.compiler.abi.FunctionLimits;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.base.Diagnostic;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.internal.Names;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Says why a function has fewer VGPRs than it needs, and what would give it more. */
public final class SpillCause {
    private static final String GROUP_SIZE = "\"amdgpu-flat-work-group-size\"";

    private SpillCause() {}

    /** Null unless the function spills to scratch memory; spilled SGPRs stay in registers, and cost little. */
    public static @Nullable Diagnostic warning(MachineFunction machine) {
        int spilled = machine.frame().spilled(Bank.VGPR);
        if (spilled == 0) {
            return null;
        }
        Function function = machine.function();
        List<Spill> spills = Spill.listIn(machine).stream()
                .filter(spill -> spill.bank() == Bank.VGPR)
                .toList();
        String example = spills.isEmpty()
                ? ""
                : " (above all " + spills.getFirst().subject() + " at "
                        + spills.getFirst().place() + ")";
        return Diagnostic.warning(
                function.position(),
                "'" + Names.toText(function.name()) + "' spills " + spilled + (spilled == 1 ? " VGPR" : " VGPRs")
                        + " to scratch memory" + example + ": " + of(machine));
    }

    /** Empty unless the function spills to scratch memory. */
    static String of(MachineFunction machine) {
        int spilled = machine.frame().spilled(Bank.VGPR);
        Target target = machine.target();
        FunctionLimits limits = FunctionLimits.of(machine.function(), target);
        String cap = " caps it at " + limits.vgprBudget() + " VGPRs";
        if (spilled == 0) {
            return "";
        } else if (limits.capsVgprs()) {
            return "the attribute \"amdgpu-num-vgpr\"" + cap;
        } else if (target.vgprsAtOccupancy(limits.minWaves()) == target.vgprsAtOccupancy(1)) {
            return "it keeps more values alive at once than the " + limits.vgprBudget() + " VGPRs of a wave hold";

        } else if (limits.minWaves() > Math.ceilDiv(limits.wavesPerGroup(), target.simdsPerWorkgroup())) {
            return "the attribute \"amdgpu-waves-per-eu\", which asks for " + limits.minWaves() + " waves," + cap;
        }
        int waves = limits.minWaves();
        int wanted = Math.min(limits.vgprBudget() + spilled, target.vgprsAtOccupancy(1));
        while (target.vgprsAtOccupancy(waves) < wanted) {
            waves--;
        }
        int size = Integer.highestOneBit(waves * target.simdsPerWorkgroup() * target.waveSize());
        int allowed = target.vgprsAtOccupancy(size / target.waveSize() / target.simdsPerWorkgroup());
        return (limits.statesGroupSize() ? "its" : "the default") + " work-group of " + limits.maxGroupSize()
                + " work-items" + cap + "; the attribute " + GROUP_SIZE + "=\"1," + size + "\" would allow " + allowed;
    }
}
