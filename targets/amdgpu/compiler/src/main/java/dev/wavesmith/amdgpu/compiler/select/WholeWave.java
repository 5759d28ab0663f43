package dev.wavesmith.amdgpu.compiler.select;

import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CNDMASK_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_MOV_B32;

import dev.wavesmith.amdgpu.compiler.flow.WholeWaveRegions;
import dev.wavesmith.amdgpu.compiler.frame.Convention;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.OperandRules;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.compiler.mir.Units;
import dev.wavesmith.ir.CallingConvention;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Runs the {@link WholeWaveRegions} with all lanes enabled. Register assignment knows nothing of inactive lanes, so the
 * VGPRs that a region writes are physical ones, which all regions share and nothing else uses.
 */
final class WholeWave extends Selector {
    private final WholeWaveRegions plan;
    private final Map<WholeWaveRegions.Variable, Registers> variables = new LinkedHashMap<>();
    private final List<List<MachineInstruction>> regions = new ArrayList<>();
    private final List<MachineInstruction> exits = new ArrayList<>();

    /** While a region is being selected: the lanes that were active before it, and where it starts in its block. */
    private @Nullable Registers activeLanes;

    private int firstInstruction;

    WholeWave(Selection selection, WholeWaveRegions plan) {
        super(selection);
        this.plan = plan;
    }

    /** Returns whether this was all that there is to select for the instruction. */
    boolean select(Instruction instruction) {
        if (plan.startsAt(instruction)) {
            builder.forgetCopies();
            activeLanes = builder.compute(selection.masks().orSaveExec(), Bits.ALL_ONES);
            firstInstruction = builder.block().instructions().size();
        }
        if (instruction.is(Intrinsic.AMDGCN_SET_INACTIVE)) {
            values.defineParts(instruction, widen(instruction));
            return true;
        }
        if (activeLanes != null && WholeWaveRegions.endsRegion(instruction)) {
            leave(instruction, activeLanes);
            return true;
        }
        return false;
    }

    private Operand[] widen(Instruction call) {
        Operand[] dwords = values.dwords(call.operand(0)).clone();
        Registers variable = variableOf(call);
        for (int dword = 0; activeLanes != null && dword < dwords.length; dword++) {
            dwords[dword] = variable != null
                    ? builder.compute(V_MOV_B32, variable.dword(dword))
                    : builder.compute(
                            V_CNDMASK_B32,
                            Values.defined(values.dwords(call.operand(1))[dword]),
                            Values.defined(dwords[dword]),
                            activeLanes);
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

    private void leave(Instruction end, Registers restored) {
        Operand[] result = values.dwords(end.operand(0)).clone();
        Registers variable = variableOf(end);
        for (int dword = 0; variable != null && dword < result.length; dword++) {
            builder.emit(V_MOV_B32, variable.dword(dword), Values.defined(result[dword]));
        }
        List<MachineInstruction> code = builder.block().instructions();
        List<MachineInstruction> region = new ArrayList<>(code.subList(firstInstruction, code.size()));
        builder.emit(selection.masks().move(), selection.exec(), restored);
        builder.forgetCopies();
        activeLanes = null;
        for (int dword = 0; dword < result.length; dword++) {
            if (OperandRules.isVgpr(result[dword])) {
                MachineInstruction exit = builder.add(builder.prepare(V_MOV_B32, result[dword]));
                result[dword] = exit.operand(0);
                exits.add(exit);
                region.add(exit);
            }
        }
        regions.add(region);
        values.defineParts(end, result);
    }

    /** Places the regions' VGPRs above every physical one that the function names. */
    void assignRegisters() {
        if (regions.isEmpty()) {
            return;
        }
        int first = Units.FIRST_VGPR;
        for (MachineBlock block : selection.machineFunction().blocks()) {
            for (MachineInstruction instruction : block.code()) {
                for (int index = 0; index < instruction.operandCount(); index++) {
                    if (instruction.operand(index) instanceof Registers named
                            && named.bank() == Bank.VGPR
                            && !named.isVirtual()) {
                        first = Math.max(first, named.end());
                    }
                }
            }
        }
        int end = first;
        for (List<MachineInstruction> region : regions) {
            end = Math.max(end, assignRegisters(region, first));
        }
        for (int unit = first; unit < end; unit++) {
            reserve(unit);
        }
        placeVariables(end);
    }

    private Registers reserve(int unit) {
        if (unit - Units.FIRST_VGPR >= selection.limits().vgprBudget()) {
            throw builder.error("its whole-wave computations need more VGPRs than it may use");
        }
        Registers register = new Registers(Bank.VGPR, unit, 1);
        selection.machineFunction().frame().wholeWaveTemporaries().add(register);
        return register;
    }

    /** Only moves name a variable, a dword at a time. It must outlive any call. */
    private void placeVariables(int first) {
        Map<Operand, Registers> places = new HashMap<>();
        boolean hasCalls = selection.machineFunction().frame().hasCalls();
        int unit = first;
        for (Registers variable : variables.values()) {
            for (int dword = 0; dword < variable.dwords(); dword++) {
                while (hasCalls
                        && unit < Units.FIRST_AGPR
                        && !Convention.isPreserved(unit, CallingConvention.C, target)) {
                    unit++;
                }
                places.put(variable.dword(dword), reserve(unit++));
            }
        }
        for (List<MachineInstruction> region : regions) {
            for (MachineInstruction instruction : region) {
                for (int index = 0; index < instruction.operandCount(); index++) {
                    Registers place = places.get(instruction.operand(index));
                    instruction.setOperand(index, place == null ? instruction.operand(index) : place);
                }
            }
        }
    }

    /** One scan, in which a register is free again after its last mention. Returns the end of those it used. */
    private int assignRegisters(List<MachineInstruction> region, int first) {
        Map<Registers, MachineInstruction> lastMentions = new HashMap<>();
        for (MachineInstruction instruction : region) {
            for (int index = 0; index < instruction.operandCount(); index++) {
                Registers whole = wholeVgpr(instruction.operand(index));
                boolean defines = index < instruction.resultCount() && !exits.contains(instruction);
                if (whole != null && (defines || lastMentions.containsKey(whole))) {
                    lastMentions.put(whole, instruction);
                }
            }
        }
        Map<Registers, Integer> places = new HashMap<>();
        BitSet busy = new BitSet();
        int end = first;
        for (MachineInstruction instruction : region) {
            List<Registers> dying = new ArrayList<>();
            for (int index = 0; index < instruction.operandCount(); index++) {
                Registers whole = wholeVgpr(instruction.operand(index));
                if (whole != null && lastMentions.containsKey(whole)) {
                    int place = places.computeIfAbsent(whole, _ -> take(busy, first, whole.dwords()));
                    Registers part = instruction.registers(index);
                    instruction.setOperand(
                            index, new Registers(Bank.VGPR, place + part.unit() - whole.unit(), part.dwords()));
                    end = Math.max(end, place + whole.dwords());
                    if (lastMentions.get(whole) == instruction) {
                        dying.add(new Registers(Bank.VGPR, place, whole.dwords()));
                    }
                }
            }
            dying.forEach(registers -> busy.clear(registers.unit(), registers.end()));
        }
        return end;
    }

    private @Nullable Registers wholeVgpr(Operand operand) {
        if (!(operand instanceof Registers registers) || registers.bank() != Bank.VGPR || !registers.isVirtual()) {
            return null;
        }
        Registers whole = selection.machineFunction().whole(registers.unit());
        return variables.containsValue(whole) ? null : whole;
    }

    private int take(BitSet busy, int first, int dwords) {
        int unit = first;
        while (unit % Bank.VGPR.alignment(dwords, target) != 0
                || !busy.get(unit, unit + dwords).isEmpty()) {
            unit++;
        }
        busy.set(unit, unit + dwords);
        return unit;
    }
}
