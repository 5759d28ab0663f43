package dev.wavesmith.amdgpu.compiler.select;

import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_CBRANCH_EXECNZ;

import dev.wavesmith.amdgpu.compiler.flow.Waterfall;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MaskOpcodes;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.ir.Instruction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes each {@link Waterfall} a block that repeats until all its lanes have been served. */
final class Waterfalls extends Selector {
    /** By the id of the first instruction. */
    private final @Nullable Waterfall[] starting;

    /** A loop that is being selected. */
    private record Open(Waterfall waterfall, MachineBlock block, Registers allLanes, Registers lanesLeft) {}

    private @Nullable Open open;

    Waterfalls(Selection selection, List<Waterfall> waterfalls) {
        super(selection);
        starting = new Waterfall[waterfalls.isEmpty() ? 0 : selection.function().valueIdBound()];
        for (Waterfall waterfall : waterfalls) {
            starting[waterfall.first().id()] = waterfall;
        }
    }

    void before(Instruction instruction) {
        if (starting.length > 0 && starting[instruction.id()] instanceof Waterfall waterfall) {
            Registers allLanes = builder.compute(selection.masks().move(), selection.exec());
            open = new Open(waterfall, builder.goOn(1), allLanes, builder.newMask());
        }
    }

    void after(Instruction instruction) {
        if (open != null) {
            advance(open, instruction);
        }
    }

    private void advance(Open loop, Instruction instruction) {
        MaskOpcodes masks = selection.masks();
        List<Instruction> served = loop.waterfall().served();
        if (instruction == loop.waterfall().isServed()) {
            builder.emit(masks.andSaveExec(), loop.lanesLeft(), values.get(instruction));
        } else if (served.contains(instruction) && !instruction.type().isVoid()) {
            keepInLanes(instruction);
        }
        if (instruction == served.getLast()) {
            builder.emit(masks.xor(), selection.exec(), selection.exec(), loop.lanesLeft());
            builder.branch(S_CBRANCH_EXECNZ, loop.block());
            loop.block().laneSuccessors().add(loop.block());
            builder.goOn(-1);
            builder.emit(masks.move(), selection.exec(), loop.allLanes());
            open = null;
        }
    }

    /** The next round overwrites a result that is in SGPRs. */
    private void keepInLanes(Instruction call) {
        Operand[] dwords = values.dwords(call).clone();
        for (int dword = 0; dword < dwords.length; dword++) {
            if (dwords[dword] instanceof Registers result) {
                dwords[dword] = builder.in(Bank.VGPR, result, 1);
            }
        }
        values.defineParts(call, dwords);
    }
}
