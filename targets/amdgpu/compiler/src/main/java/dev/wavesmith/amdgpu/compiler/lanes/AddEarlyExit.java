package dev.wavesmith.amdgpu.compiler.lanes;

import static dev.wavesmith.amdgpu.compiler.mir.Absent.OFF;

import dev.wavesmith.amdgpu.compiler.abi.FunctionAttribute;
import dev.wavesmith.amdgpu.compiler.frame.Convention;
import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.InstructionList;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.MachinePass;
import dev.wavesmith.amdgpu.compiler.mir.MaskOpcodes;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.ExportTargets;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.ir.CallingConvention;
import dev.wavesmith.ir.Function;
import java.util.ArrayList;
import java.util.List;

/**
 * Makes each {@code END_IF_DEAD} a branch to one block that ends a wave whose lanes have all been discarded. Until
 * now it was no branch, so that a discard does not end its block.
 */
public final class AddEarlyExit implements MachinePass {
    @Override
    public void run(MachineFunction function) {
        MachineBlock exit = null;
        List<MachineBlock> layout = new ArrayList<>();
        for (MachineBlock block : function.blocks()) {
            layout.add(block);
            for (int at = firstCheck(block); at >= 0; at = firstCheck(layout.getLast())) {
                exit = exit != null ? exit : exitBlock(function);
                layout.add(split(layout.getLast(), at, exit));
            }
        }
        if (exit == null) {
            return;
        }
        MachineBlock last = layout.getLast();
        layout.add(exit);
        if (last.instructions().getLast().opcode() == GpuOpcode.RETURN && Convention.isEntry(function.function())) {
            // A shader with results runs on into the code behind it, so its return stays last.
            MachineBlock end = new MachineBlock(null, 0);
            end.instructions().add(last.instructions().removeLast());
            last.instructions().add(new MachineInstruction(GpuOpcode.S_BRANCH, end));
            last.addWaveSuccessor(end);
            layout.add(end);
        }
        function.setBlocks(layout);
    }

    private static int firstCheck(MachineBlock block) {
        MachineInstruction[] code = block.code();
        for (int index = 0; index < code.length; index++) {
            if (code[index].opcode() == GpuOpcode.END_IF_DEAD) {
                return index;
            }
        }
        return -1;
    }

    private static MachineBlock split(MachineBlock block, int at, MachineBlock exit) {
        InstructionList code = block.instructions();
        MachineBlock rest = new MachineBlock(null, block.loopDepth());
        rest.instructions().addAll(code.subList(at + 1, code.size()));
        rest.waveSuccessors().addAll(block.waveSuccessors());
        code.removeRange(at + 1, code.size());
        code.get(at).become(GpuOpcode.S_CBRANCH_SCC0, exit);
        block.waveSuccessors().clear();
        block.waveSuccessors().addAll(List.of(rest, exit));
        return rest;
    }

    private static MachineBlock exitBlock(MachineFunction function) {
        Target target = function.target();
        MachineBlock exit = new MachineBlock(null, 0);
        int destination = lastExportTarget(function.function(), target);
        if (destination >= 0) {
            exit.instructions()
                    .add(new MachineInstruction(MaskOpcodes.of(target).move(), Registers.exec(target), Bits.ZERO));
            exit.instructions()
                    .add(new MachineInstruction(GpuOpcode.EXP, Bits.of(destination), OFF, OFF, OFF, OFF)
                            .set(Field.DONE, 1)
                            .set(Field.VALID_MASK, target.has(Feature.ATTRIBUTE_RING) ? 0 : 1));
        }
        exit.instructions().add(new MachineInstruction(GpuOpcode.S_ENDPGM));
        return exit;
    }

    /** A pixel shader must say that it is done, unless it has no outputs and the GPU knows that. Or else -1. */
    private static int lastExportTarget(Function shader, Target target) {
        boolean hasColors = FunctionAttribute.COLOR_EXPORT.integer(shader, 1) != 0;
        boolean hasDepth = FunctionAttribute.DEPTH_EXPORT.integer(shader, 0) != 0;
        boolean mustExport = hasColors || hasDepth || !target.has(Feature.OPTIONAL_PIXEL_EXPORT);
        if (shader.callingConvention() != CallingConvention.AMDGPU_PS
                || !mustExport
                || !GpuOpcode.EXP.existsOn(target)) {
            return -1;
        }
        if (!target.has(Feature.ATTRIBUTE_RING)) {
            return ExportTargets.NULL;
        }
        return hasColors ? ExportTargets.FIRST_COLOR : ExportTargets.DEPTH;
    }
}
