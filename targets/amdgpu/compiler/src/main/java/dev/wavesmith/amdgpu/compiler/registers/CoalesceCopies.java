package dev.wavesmith.amdgpu.compiler.registers;

import dev.wavesmith.amdgpu.compiler.analysis.LiveIntervals;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.MachinePass;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Gives the two sides of a copy one virtual register wherever their lives allow it, inner loops first. The narrower
 * becomes a part of the wider, so a value that feeds a tuple is computed in its place there.
 */
public final class CoalesceCopies implements MachinePass {
    @Override
    public void run(MachineFunction function) {
        // Going backwards, a growing register gains its segments at the front, where they are cheap to check and add.
        List<MachineBlock> innermostFirst = new ArrayList<>(function.blocks());
        Collections.reverse(innermostFirst);
        innermostFirst.sort((left, right) -> right.loopDepth() - left.loopDepth());
        LiveIntervals intervals = LiveIntervals.withValues(function);
        int[] parents = Renaming.identity(function);
        for (MachineBlock block : innermostFirst) {
            MachineInstruction[] code = block.code();
            for (int index = code.length - 1; index >= 0; index--) {
                MachineInstruction instruction = code[index];
                if (instruction.isCopy()
                        && instruction.operand(1) instanceof Registers source
                        && source.isVirtual()
                        && instruction.registers(0).isVirtual()
                        && instruction.registers(0).bank() == source.bank()) {
                    join(
                            function,
                            intervals,
                            parents,
                            Renaming.root(parents, instruction.registers(0).unit()),
                            Renaming.root(parents, source.unit()));
                }
            }
        }
        for (int unit = 0; unit < parents.length; unit++) {
            parents[unit] = Renaming.root(parents, unit);
        }
        Renaming.merge(function, parents);
    }

    /** Lays the registers of two units over each other so that the units meet, if one then lies inside the other. */
    private static void join(MachineFunction function, LiveIntervals intervals, int[] parents, int unit, int other) {
        boolean isWider = function.whole(unit).dwords() >= function.whole(other).dwords();
        Registers wide = function.whole(isWider ? unit : other);
        Registers narrow = function.whole(isWider ? other : unit);
        int first = narrow.unit() + (isWider ? unit - other : other - unit);
        if (wide.unit() == narrow.unit()
                || function.frame().isWaveWide(unit) != function.frame().isWaveWide(other)
                || first < wide.unit()
                || first + narrow.dwords() > wide.end()
                || (first - wide.unit()) % narrow.bank().alignment(narrow.dwords(), function.target()) != 0) {
            return;
        }
        for (int dword = 0; dword < narrow.dwords(); dword++) {
            if (intervals.interfere(first + dword, narrow.unit() + dword)) {
                return;
            }
        }
        for (int dword = 0; dword < narrow.dwords(); dword++) {
            intervals.merge(first + dword, narrow.unit() + dword);
            parents[narrow.unit() + dword] = first + dword;
        }
    }
}
