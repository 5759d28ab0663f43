package dev.wavesmith.amdgpu.compiler.registers;

import static dev.wavesmith.amdgpu.compiler.mir.Absent.OFF;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.COPY;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.UNDEFINED;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_READLANE_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_WRITELANE_B32;
import static java.util.Objects.requireNonNull;

import dev.wavesmith.amdgpu.compiler.abi.AddressSpace;
import dev.wavesmith.amdgpu.compiler.frame.Convention;
import dev.wavesmith.amdgpu.compiler.frame.ScratchAccess;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.Frame;
import dev.wavesmith.amdgpu.compiler.mir.InstructionList;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.MemoryAccess;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.compiler.mir.Units;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.ir.Instruction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Takes virtual registers out of their bank: each is saved after every write and restored before every read, through
 * a register that lives only that long. SGPRs go to lanes of VGPRs, and VGPRs to scratch memory, where a save under a
 * partial EXEC rightly changes only the active lanes. A constant is made again instead.
 */
final class Spiller {
    private static final int NOT_SPILLED = -1;

    private final MachineFunction function;
    private final Target target;
    private final Frame frame;
    private int usedLanes;

    // By unit, for the present round: a lane number or a frame offset; the constant that it always holds.
    private int[] homes = new int[0];
    private @Nullable Bits[] constants = new Bits[0];
    private InstructionList code = new InstructionList(0);
    private @Nullable Instruction origin;

    Spiller(MachineFunction function) {
        this.function = function;
        this.target = function.target();
        this.frame = function.frame();
    }

    void spill(List<Candidate> victims) {
        homes = new int[function.unitCount()];
        Arrays.fill(homes, NOT_SPILLED);
        constants = findConstants();
        for (Candidate victim : victims) {
            giveHome(victim.registers);
        }
        for (MachineBlock block : function.blocks()) {
            code = new InstructionList(block.instructions().size());
            for (MachineInstruction instruction : block.code()) {
                origin = instruction.origin();
                rewrite(instruction);
            }
            block.setInstructions(code);
        }
    }

    private @Nullable Bits[] findConstants() {
        @Nullable Bits[] found = new Bits[function.unitCount()];
        boolean[] isWritten = new boolean[found.length];
        for (MachineBlock block : function.blocks()) {
            for (MachineInstruction instruction : block.code()) {
                for (int index = 0; index < instruction.resultCount(); index++) {
                    if (instruction.operand(index) instanceof Registers result) {
                        for (int unit = result.unit(); unit < result.end(); unit++) {
                            found[unit] = !isWritten[unit]
                                            && instruction.isCopy()
                                            && instruction.operand(1) instanceof Bits bits
                                    ? (unit == result.unit() ? bits.low() : bits.high())
                                    : null;
                            isWritten[unit] = true;
                        }
                    }
                }
            }
        }
        return found;
    }

    private void giveHome(Registers victim) {
        for (int unit = victim.unit(); unit < victim.end(); unit++) {
            if (constants[unit] != null) {
                homes[unit] = 0;
                continue;
            }
            frame.countSpill(victim.bank(), 1);
            if (victim.isVector()) {
                homes[unit] = frame.allocate(Integer.BYTES, Integer.BYTES);
                continue;
            }
            if (usedLanes % target.waveSize() == 0) {
                frame.wholeWaveRegisters().add(function.newRegisters(Bank.VGPR, 1));
            }
            homes[unit] = usedLanes++;
        }
    }

    private boolean isSpilled(Operand operand) {
        return operand instanceof Registers registers && homes[registers.unit()] != NOT_SPILLED;
    }

    private void rewrite(MachineInstruction instruction) {
        if (instruction.opcode() == UNDEFINED && isSpilled(instruction.operand(0))) {
            return;
        }
        if (instruction.isCopy() && rewriteCopy(instruction.registers(0), instruction.operand(1))) {
            return;
        }
        Map<Registers, Registers> standIns = new HashMap<>();
        List<Registers> written = new ArrayList<>(0);
        for (int index = instruction.operandCount() - 1; index >= 0; index--) {
            if (!isSpilled(instruction.operand(index))) {
                continue;
            }
            Registers spilled = instruction.registers(index);
            Registers standIn = standIns.get(spilled);
            if (standIn == null) {
                standIn = function.newRegisters(spilled.bank(), spilled.dwords());
                standIns.put(spilled, standIn);
                if (index >= instruction.resultCount()) {
                    transfer(false, standIn, spilled);
                }
            }
            instruction.setOperand(index, standIn);
            if (index < instruction.resultCount()) {
                written.add(spilled);
            }
        }
        code.add(instruction);
        for (Registers spilled : written) {
            transfer(true, requireNonNull(standIns.get(spilled)), spilled);
        }
    }

    /** A copy with one spilled side becomes the save or the restore itself. */
    private boolean rewriteCopy(Registers to, Operand from) {
        if (isSpilled(to) && constants[to.unit()] != null && constants[to.end() - 1] != null) {
            return true;
        }
        if (!(from instanceof Registers source)
                || source.bank() != to.bank()
                || isSpilled(to) == isSpilled(source)
                || to.unit() == Units.M0) {
            return false;
        }
        transfer(isSpilled(to), isSpilled(to) ? source : to, isSpilled(to) ? to : source);
        return true;
    }

    private void transfer(boolean saves, Registers registers, Registers spilled) {
        for (int dword = 0, count; dword < spilled.dwords(); dword += count) {
            int unit = spilled.unit() + dword;
            Bits constant = constants[unit];
            count = constant == null && spilled.isVector() ? runInScratch(unit, spilled.end()) : 1;
            Registers part = registers.part(dword, count);
            if (constant != null) {
                if (!saves) {
                    add(new MachineInstruction(COPY, part, constant));
                }
            } else if (spilled.isVector()) {
                transferScratch(saves, part, homes[unit]);
            } else {
                Registers lanes = frame.wholeWaveRegisters().get(homes[unit] / target.waveSize());
                Bits lane = Bits.of(homes[unit] % target.waveSize());
                add(
                        saves
                                ? new MachineInstruction(V_WRITELANE_B32, lanes, part, lane, lanes)
                                : new MachineInstruction(V_READLANE_B32, part, lanes, lane));
            }
        }
    }

    /** How many dwords from {@code unit} on one scratch instruction can move. */
    private int runInScratch(int unit, int end) {
        int count = 1;
        while (unit + count < end
                && constants[unit + count] == null
                && count * Integer.BYTES < ScratchAccess.widestBytes(target)) {
            count++;
        }
        return count;
    }

    private void transferScratch(boolean saves, Registers data, int offset) {
        Registers base = Convention.frameBase(function);
        boolean fits = ScratchAccess.fits(offset, target);
        Operand vector = OFF;
        if (!fits) {
            vector = function.newRegisters(Bank.VGPR, 1);
            add(new MachineInstruction(COPY, vector, Bits.of(offset)));
        }
        MachineInstruction access =
                ScratchAccess.spill(saves, data, vector, base == null ? OFF : base, fits ? offset : 0, target);
        add(access.setMemory(new MemoryAccess(
                AddressSpace.PRIVATE, MemoryAccess.Kind.SPILL, null, offset, data.dwords() * Integer.BYTES)));
    }

    private void add(MachineInstruction instruction) {
        code.add(instruction.setOrigin(origin));
    }
}
