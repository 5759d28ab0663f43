package dev.wavesmith.amdgpu.compiler.lanes;

import dev.wavesmith.amdgpu.compiler.mir.LaneMode;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.MachinePass;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes EXEC so that each instruction runs in its {@link LaneMode}, and expands the pseudo-instructions that discard
 * lanes or ask which are alive. Works on virtual registers, before anything has moved.
 *
 * <p>A function that needs quads starts by switching its helper lanes on. Control flow then takes them along, and each run
 * of exact instructions is bracketed by a mask of the live lanes. At the first place after the last need that is not
 * {@linkplain MachineBlock#isNested nested}, the helpers are dropped for good. Strict modes are always bracketed, and
 * the VGPRs that they write become {@linkplain Frame#isWaveWide wave-wide}.
 */
public final class SwitchLaneModes implements MachinePass {
    @Override
    public void run(MachineFunction function) {
        if (!function.hasLaneModes()) {
            return;
        }
        boolean[] needsQuads = new boolean[function.blocks().size()];

        boolean kills = false;
        for (MachineBlock block : function.blocks()) {
            for (MachineInstruction instruction : block.code()) {
                needsQuads[block.index()] |= instruction.laneMode() == LaneMode.QUAD;
                kills |= instruction.opcode() == GpuOpcode.KILL;
            }
        }
        spreadBackwards(function, needsQuads);
        switchAll(function, needsQuads, new ExecWriter(function, kills));
    }

    private static void spreadBackwards(MachineFunction function, boolean[] needsQuads) {
        List<List<MachineBlock>> predecessors = function.wavePredecessors();
        List<MachineBlock> pending = new ArrayList<>(function.blocks());
        while (!pending.isEmpty()) {
            int index = pending.removeLast().index();
            for (MachineBlock predecessor : predecessors.get(index)) {
                if (needsQuads[index] && !needsQuads[predecessor.index()]) {
                    needsQuads[predecessor.index()] = true;
                    pending.add(predecessor);
                }
            }
        }
    }

    /** A loop that is entered without helpers needs none, so what the edges forward bring is all there is to know. */
    private static void switchAll(MachineFunction function, boolean[] needsQuads, ExecWriter writer) {
        boolean[] getsHelpers = new boolean[needsQuads.length];
        getsHelpers[0] = needsQuads[0];
        for (MachineBlock block : function.blocks()) {
            MachineInstruction[] code = block.code();
            int lastNeed = code.length - 1;
            while (lastNeed >= 0 && code[lastNeed].laneMode() != LaneMode.QUAD) {
                lastNeed--;
            }
            boolean keepsHelpers = block.isNested();
            for (MachineBlock successor : block.waveSuccessors()) {
                keepsHelpers |= needsQuads[successor.index()];
            }
            int firstWithoutHelpers = keepsHelpers ? code.length : lastNeed + 1;
            boolean leavesHelpers = writer.rewrite(block, getsHelpers[block.index()], firstWithoutHelpers);
            for (MachineBlock successor : block.waveSuccessors()) {
                getsHelpers[successor.index()] |= leavesHelpers;
            }
        }
        writer.finish();
    }
}
