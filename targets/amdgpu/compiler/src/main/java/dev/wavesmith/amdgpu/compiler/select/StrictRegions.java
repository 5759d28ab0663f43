package dev.wavesmith.amdgpu.compiler.select;

import static dev.wavesmith.amdgpu.isa.GpuOpcode.OUTER_LANES;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CNDMASK_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_MOV_B32;

import dev.wavesmith.amdgpu.compiler.flow.WholeWaveRegions;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.LaneMode;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.OperandRules;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.ir.Instruction;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives the instructions of the {@link WholeWaveRegions} their {@link LaneMode}, and selects where they begin and end. */
final class StrictRegions extends Selector {
    private final WholeWaveRegions plan;
    private final Map<WholeWaveRegions.Variable, Registers> variables = new HashMap<>();

    StrictRegions(Selection selection, WholeWaveRegions plan) {
        super(selection);
        this.plan = plan;
    }

    /** Returns whether this was all that there is to select for the instruction. */
    boolean select(Instruction instruction) {
        if (plan.startingAt(instruction) instanceof LaneMode mode) {
            builder.forgetCopies();
            builder.setLaneMode(mode);
        }
        if (WholeWaveRegions.setsInactiveLanes(instruction)) {
            values.defineParts(instruction, widen(instruction));
            return true;
        }
        if (WholeWaveRegions.endsRegion(instruction)) {
            leave(instruction);
            return true;
        }
        return false;
    }

    private Operand[] widen(Instruction call) {
        Operand[] dwords = values.dwords(call.operand(0)).clone();
        if (!builder.laneMode().isStrict()) {
            return dwords;
        }
        Registers variable = variableOf(call);
        Registers active = builder.append(builder.prepare(OUTER_LANES)).registers(0);
        for (int dword = 0; dword < dwords.length; dword++) {
            Operand inactive = Values.defined(values.dwords(call.operand(1))[dword]);
            dwords[dword] = variable != null
                    ? builder.compute(V_MOV_B32, variable.dword(dword))
                    : builder.compute(V_CNDMASK_B32, inactive, Values.defined(dwords[dword]), active);
        }
        return dwords;
    }

    private @Nullable Registers variableOf(Instruction call) {
        WholeWaveRegions.Variable variable = plan.variableOf(call);
        return variable == null
                ? null
                : variables.computeIfAbsent(
                        variable, _ -> builder.newRegisters(Bank.VGPR, values.dwordCount(call.type())));
    }

    /** The result moves to ordinary registers, which can be spilled and shared. */
    private void leave(Instruction end) {
        Operand[] result = values.dwords(end.operand(0)).clone();
        Registers variable = variableOf(end);
        for (int dword = 0; variable != null && dword < result.length; dword++) {
            builder.emit(V_MOV_B32, variable.dword(dword), Values.defined(result[dword]));
        }
        builder.setLaneMode(LaneMode.ANY);
        builder.forgetCopies();
        for (int dword = 0; dword < result.length; dword++) {
            if (OperandRules.isVgpr(result[dword])) {
                result[dword] = builder.compute(V_MOV_B32, result[dword]);
            }
        }
        values.defineParts(end, result);
    }
}
