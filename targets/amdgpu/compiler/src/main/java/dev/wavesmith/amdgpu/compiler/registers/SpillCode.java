package dev.wavesmith.amdgpu.compiler.registers;

import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.ir.Instruction;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes saves and restores as copies to and from <em>homes</em>: virtual registers that stand for spill space until
 * {@link SpillSpace} says what that is. So their lives are found, and their places shared, as those of any register are.
 */
final class SpillCode {
    /** A home holds as much as one access to scratch memory moves. */
    private static final int HOME_DWORDS = 4;

    private final MachineFunction function;
    private final NextUses uses;

    /** By the first unit that it holds. */
    private final @Nullable Registers[] homesByUnit;

    private final List<Registers> homes = new ArrayList<>();
    private final BitSet spilled = new BitSet();

    SpillCode(MachineFunction function, NextUses uses) {
        this.function = function;
        this.uses = uses;
        homesByUnit = new Registers[function.unitCount()];
    }

    List<Registers> homes() {
        return homes;
    }

    /** The units that are saved, restored or made again anywhere. */
    BitSet spilled() {
        return spilled;
    }

    /** Adds code that saves the unit {@code of} from the dword {@code in}, joining it to the save before if it can. */
    void save(int of, Registers in, List<MachineInstruction> code, @Nullable Instruction origin) {
        spilled.set(of);
        if (!uses.hasRecipe(of)) {
            add(home(of), in, code, origin);
        }
    }

    /** The reverse of {@link #save}. */
    void restore(int of, Registers in, List<MachineInstruction> code, @Nullable Instruction origin) {
        spilled.set(of);
        if (uses.hasRecipe(of)) {
            code.add(uses.remake(of, in).setOrigin(origin));
        } else {
            add(in, home(of), code, origin);
        }
    }

    private Registers home(int unit) {
        Registers whole = function.whole(unit);
        int offset = (unit - whole.unit()) % HOME_DWORDS;
        Registers home = homesByUnit[unit - offset];
        if (home == null) {
            home = function.newRegisters(whole.bank(), Math.min(HOME_DWORDS, whole.end() - unit + offset));
            homesByUnit[unit - offset] = home;
            homes.add(home);
        }
        return home.dword(offset);
    }

    private void add(Registers to, Registers from, List<MachineInstruction> code, @Nullable Instruction origin) {
        MachineInstruction last = code.isEmpty() ? null : code.getLast();
        if (last != null
                && last.isCopy()
                && last.operand(1) instanceof Registers lastFrom
                && continues(last.registers(0), to)
                && continues(lastFrom, from)) {
            last.setOperand(0, extended(last.registers(0)));
            last.setOperand(1, extended(lastFrom));
        } else {
            code.add(new MachineInstruction(GpuOpcode.COPY, to, from).setOrigin(origin));
        }
    }

    /** A run of vector dwords starts at an even one, which every GPU can move together. */
    private boolean continues(Registers run, Registers dword) {
        Registers whole = function.whole(dword.unit());
        return dword.isVector()
                && run.end() == dword.unit()
                && run.unit() >= whole.unit()
                && (run.unit() - whole.unit()) % 2 == 0;
    }

    private static Registers extended(Registers run) {
        return new Registers(run.bank(), run.unit(), run.dwords() + 1);
    }
}
