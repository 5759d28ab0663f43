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
import dev.wavesmith.amdgpu.isa.Target;

/**
 * Puts {@code s_clause} before each run of loads of one kind, so that no other wave gets between them and evicts the
 * cache lines that they share. It must follow the waits, which end a run, and nothing may be added inside one later.
 */
public final class FormClauses implements MachinePass {
    /** The encoding allows 63, but RDNA 3 can hang on more than this. */
    private static final int MAX_LENGTH = 32;

    private static final int LENGTH_MASK = 0x3f;

    /** The loads that the hardware lets share a clause. */
    private enum Kind {
        NONE,
        SCALAR,
        VECTOR,
        FLAT,
        IMAGE,
        SAMPLE,
        RAY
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
                    block.setInstructions(withClauses(block.code(), function.target()));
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

    private static InstructionList withClauses(MachineInstruction[] code, Target target) {
        InstructionList out = new InstructionList(code.length + 2);
        int clauseEnd = 0;
        for (int i = 0; i < code.length; i++) {
            Kind kind = i < clauseEnd ? Kind.NONE : kindOf(code[i], target);
            if (code[i].opcode() == GpuOpcode.S_CLAUSE) {
                clauseEnd = i + 1 + lengthOf(code[i]); // Inline assembly's own; clauses do not nest.
            }
            if (kind != Kind.NONE) {
                clauseEnd = i + 1;
                while (clauseEnd < Math.min(code.length, i + MAX_LENGTH) && kindOf(code[clauseEnd], target) == kind) {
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

    /** The instructions that an {@code s_clause} covers. */
    static int lengthOf(MachineInstruction clause) {
        return ((int) ((Bits) clause.operand(0)).value() & LENGTH_MASK) + 1;
    }

    private static Kind kindOf(MachineInstruction instruction, Target target) {
        if (!instruction.is(Flag.MAY_LOAD) || instruction.is(Flag.MAY_STORE)) {
            return Kind.NONE;
        }
        return switch (instruction.unit()) {
            case SMEM -> Kind.SCALAR;
            case BUFFER, GLOBAL, SCRATCH -> Kind.VECTOR;
            case FLAT -> Kind.FLAT;
            case IMAGE -> kindOfImage(instruction, target);
            default -> Kind.NONE;
        };
    }

    private static Kind kindOfImage(MachineInstruction instruction, Target target) {
        if (target.has(Feature.HAZARD_NSA) && FirstRdnaHazards.addressCount(instruction) > 1) {
            return Kind.NONE;
        }
        return switch (VectorAccess.of(instruction, target)) {
            case SAMPLE, EITHER -> Kind.SAMPLE;
            case RAY -> Kind.RAY;
            default -> Kind.IMAGE;
        };
    }
}
