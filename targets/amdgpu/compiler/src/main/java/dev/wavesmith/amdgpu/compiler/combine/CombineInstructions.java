package dev.wavesmith.amdgpu.compiler.combine;

import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.MachinePass;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.Unit;

/**
 * Folds instructions into the one that reads their result, in one walk: moves between lanes, parts of a dword, shuffles
 * of bytes, conversions to and from halves, logic, and constants.
 *
 * <p>Expects virtual registers before coalescing, and no unused instructions. It leaves none either.
 */
public final class CombineInstructions implements MachinePass {
    @Override
    public void run(MachineFunction function) {
        Combining code = new Combining(function);
        ByteShuffles bytes = new ByteShuffles(code);
        DppSources dpp = new DppSources(code);
        MixedSources mixed = new MixedSources(code);
        PartialSources parts = new PartialSources(code);
        TruthTables logic = new TruthTables(code);
        LiteralSources literals = new LiteralSources(code);
        for (MachineBlock block : function.blocks()) {
            code.begin(block);
            for (MachineInstruction instruction : block.code()) {
                if (instruction.unit() == Unit.VALU
                        && Combining.isPlain(instruction)
                        && !instruction.is(Flag.CROSS_LANE)) {
                    code.visit(instruction);
                    bytes.apply(instruction);
                    dpp.apply(instruction);
                    mixed.apply(instruction);
                    logic.apply(instruction);
                    literals.apply(instruction);
                    parts.apply(instruction);
                } else if (instruction.is(Flag.MAY_STORE)) {
                    parts.applyToStore(instruction);
                    bytes.pairs().applyToStore(instruction);
                }
                code.add(instruction);
            }
        }
        code.finish();
    }
}
