package dev.wavesmith.amdgpu.compiler.interlock;

import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.InstructionList;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.MachinePass;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuOpcode;

/**
 * Puts {@code s_clause} before each run of loads of one kind, so that no other wave gets between them and evicts the
 * cache lines that they share. It must follow the waits, which end a run, and nothing may be added inside one later.
 */
public final class FormClauses implements MachinePass {
    /** The encoding allows 63, but RDNA 3 can hang on more than this. */
    private static final int MAX_LENGTH = 32;

    /** The loads that the hardware lets share a clause. */
    private enum Kind {
        NONE,
        SCALAR,
        VECTOR,
        FLAT,
        IMAGE,
        SAMPLE
    }

    @Override
    public String name() {
        return "form-clauses";
    }

    @Override
    public void run(MachineFunction function) {
        if (function.target().has(Feature.CLAUSES)) {
            for (MachineBlock block : function.blocks()) {
                if (hasAdjacentLoads(block.code())) {
                    block.setInstructions(withClauses(block.code()));
                }
            }
        }
    }

    private static boolean hasAdjacentLoads(MachineInstruction[] code) {
        for (int i = 1; i < code.length; i++) {
            if (code[i].is(Flag.MAY_LOAD) && code[i - 1].is(Flag.MAY_LOAD)) {
                return true;
            }
        }
        return false;
    }

    private static InstructionList withClauses(MachineInstruction[] code) {
        InstructionList out = new InstructionList(code.length + 2);
        int clauseEnd = 0;
        for (int i = 0; i < code.length; i++) {
            Kind kind = i < clauseEnd ? Kind.NONE : kindOf(code[i]);
            if (kind != Kind.NONE) {
                clauseEnd = i + 1;
                while (clauseEnd < Math.min(code.length, i + MAX_LENGTH) && kindOf(code[clauseEnd]) == kind) {
                    clauseEnd++;
                }
                if (clauseEnd - i > 1) {
                    MachineInstruction clause = new MachineInstruction(GpuOpcode.S_CLAUSE, Bits.of(clauseEnd - i - 1));
                    out.add(clause.setOrigin(code[i].origin()));
                }
            }
            out.add(code[i]);
        }
        return out;
    }

    private static Kind kindOf(MachineInstruction instruction) {
        if (!instruction.is(Flag.MAY_LOAD) || instruction.is(Flag.MAY_STORE)) {
            return Kind.NONE;
        }
        return switch (instruction.unit()) {
            case SMEM -> Kind.SCALAR;
            case BUFFER, GLOBAL, SCRATCH -> Kind.VECTOR;
            case FLAT -> Kind.FLAT;
            case IMAGE -> instruction.is(Flag.SAMPLES) ? Kind.SAMPLE : Kind.IMAGE;
            default -> Kind.NONE;
        };
    }
}
