package dev.wavesmith.amdgpu.compiler.registers;

import static java.util.Objects.requireNonNull;

import dev.wavesmith.amdgpu.compiler.frame.Convention;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.OperandRules;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.compiler.mir.Units;
import dev.wavesmith.amdgpu.compiler.mir.text.MachinePrinter;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.base.CompileException;
import dev.wavesmith.ir.CallingConvention;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Proves a register assignment without the live intervals that it was made from: it runs the code on symbols, and
 * checks that every read finds its own virtual unit in the physical one, whichever way it was reached. It also
 * checks that no result lands where the instruction itself, or a lane that waits elsewhere, still needs the register.
 */
final class AssignmentChecker {
    private static final int GARBAGE = -1;

    private final MachineFunction function;
    private final int[] units;
    private final Bank bank;

    /** Whether it checks the values that flow along the wave's graph, or those that flow along a lane's. */
    private final boolean followsWave;
    /** By block, then by physical unit: the unit that it holds on entry. */
    private final int[] @Nullable [] onEntry;

    private AssignmentChecker(MachineFunction function, int[] units, Bank bank, boolean followsWave) {
        this.followsWave = followsWave;
        this.function = function;
        this.units = units;
        this.bank = bank;
        this.onEntry = new int[function.blocks().size()][];
    }

    static void check(MachineFunction function, int[] units) {
        for (MachineBlock block : function.blocks()) {
            for (MachineInstruction instruction : block.code()) {
                for (int index = 0; index < instruction.resultCount(); index++) {
                    checkResult(function, units, instruction, index);
                }
            }
        }
        for (Bank bank : Bank.values()) {
            new AssignmentChecker(function, units, bank, bank == Bank.SGPR).run();
        }
        if (function.frame().hasWaveWideRegisters()) {
            new AssignmentChecker(function, units, Bank.VGPR, true).run();
        }
    }

    private static void checkResult(MachineFunction function, int[] units, MachineInstruction instruction, int index) {
        if (!(instruction.operand(index) instanceof Registers result) || !result.isVirtual()) {
            return;
        }
        if (result.isVector()
                && instruction.laneMode().isStrict()
                && !function.frame().isWaveWide(result.unit())) {
            throw fault(function, instruction, index, "overwrites waiting lanes");
        }
        boolean isEarly = OperandRules.clobbersEarly(instruction.opcode(), function.target());
        for (int other = 0; other < (isEarly ? instruction.operandCount() : instruction.resultCount()); other++) {
            if (other != index
                    && instruction.operand(other) instanceof Registers operand
                    && placed(operand, units).overlaps(placed(result, units))
                    && !(operand.equals(result) && mayBeResult(instruction, other))) {
                throw fault(function, instruction, index, "overlaps operand " + other);
            }
        }
    }

    private static Registers placed(Registers registers, int[] units) {
        return new Registers(registers.bank(), units[registers.unit()], registers.dwords());
    }

    /** Whether a source may be the very registers of a result that is written early. */
    private static boolean mayBeResult(MachineInstruction instruction, int source) {
        GpuOpcode opcode = instruction.opcode();
        return source == opcode.tiedOperand()
                || opcode == GpuOpcode.INLINE_ASSEMBLY
                || (opcode.is(Flag.MATRIX) && !opcode.is(Flag.SPARSE) && source == opcode.operandIndex(Slot.SRC2));
    }

    private static CompileException fault(
            MachineFunction function, MachineInstruction instruction, int operand, String what) {
        return function.function()
                .error("bad register assignment in '" + function.function().name() + "': operand " + operand + " "
                        + what + " at " + MachinePrinter.print(instruction, function));
    }

    private void run() {
        int[] initial = Arrays.copyOf(units, Units.FIRST_VIRTUAL);
        for (Registers wholeWave : function.frame().wholeWaveRegisters()) {
            initial[units[wholeWave.unit()]] = wholeWave.unit();
        }
        onEntry[0] = initial;
        BitSet pending = new BitSet();
        for (int index = 0; index >= 0; index = pending.nextSetBit(0)) {
            pending.clear(index);
            MachineBlock block = function.blocks().get(index);
            int[] held = requireNonNull(onEntry[index]).clone();
            for (MachineInstruction instruction : block.code()) {
                execute(instruction, held);
            }
            for (MachineBlock successor : followsWave ? block.waveSuccessors() : block.laneSuccessors()) {
                if (meet(successor, held)) {
                    pending.set(successor.index());
                }
            }
        }
    }

    private boolean meet(MachineBlock block, int[] held) {
        int[] known = onEntry[block.index()];
        if (known == null) {
            onEntry[block.index()] = held.clone();
            return true;
        }
        boolean changed = false;
        for (int physical = 0; physical < held.length; physical++) {
            if (known[physical] != held[physical] && known[physical] != GARBAGE) {
                known[physical] = GARBAGE;
                changed = true;
            }
        }
        return changed;
    }

    private void execute(MachineInstruction instruction, int[] held) {
        for (int index = instruction.resultCount(); index < instruction.operandCount(); index++) {
            if (instruction.operand(index) instanceof Registers source && isChecked(source)) {
                for (int unit = source.unit(); unit < source.end(); unit++) {
                    if (held[units[unit]] != unit && !isKeptByStack(unit)) {
                        throw fault(function, instruction, index, "is lost");
                    }
                }
            }
        }
        if (instruction.is(Flag.CALL)) {
            CallingConvention convention = requireNonNull(instruction.origin()).callingConvention();
            for (int physical = 0; physical < held.length; physical++) {
                held[physical] =
                        Convention.isPreserved(physical, convention, function.target()) ? held[physical] : GARBAGE;
            }
        }
        for (int index = 0; index < instruction.resultCount(); index++) {
            if (instruction.operand(index) instanceof Registers result && result.bank() == bank) {
                for (int unit = result.unit(); unit < result.end(); unit++) {
                    held[units[unit]] = unit;
                }
            }
        }
    }

    private boolean isChecked(Registers source) {
        return source.bank() == bank
                && followsWave == (bank == Bank.SGPR || function.frame().isWaveWide(source.unit()));
    }

    private boolean isKeptByStack(int unit) {
        return unit < Units.FIRST_VGPR && (unit >= Units.EXEC || Convention.isReserved(unit, function));
    }
}
