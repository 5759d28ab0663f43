package dev.wavesmith.amdgpu.emit;

import dev.wavesmith.amdgpu.abi.FunctionLimits;
import dev.wavesmith.amdgpu.late.AluWait;
import dev.wavesmith.amdgpu.mir.MachineBlock;
import dev.wavesmith.amdgpu.mir.MachineFunction;
import dev.wavesmith.amdgpu.mir.MachineInstruction;
import dev.wavesmith.amdgpu.mir.Registers;
import dev.wavesmith.amdgpu.mir.Units;
import dev.wavesmith.ir.CallingConvention;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.GpuInstruction;
import dev.wavesmith.isa.GpuOpcode;
import dev.wavesmith.isa.GpuOperand;
import dev.wavesmith.isa.Immediate;
import dev.wavesmith.isa.Register;
import dev.wavesmith.isa.Target;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Makes the code for branches whose target is too far for their 16 bits. It adds the distance to the program counter in
 * a pair of SGPRs that is dead at the target. This comes after all other passes, so the code brings its own waits, and
 * it keeps SCC by carrying it in the lowest bit of the address.
 */
final class LongBranches {
    // The SGPRs that a callee may overwrite.
    private static final int FIRST_TEMPORARY = 4;
    private static final int TEMPORARIES_END = 30;
    private static final int FIRST_GRAPHICS_TEMPORARY = 36;
    private static final int GRAPHICS_TEMPORARIES_END = 64;
    /** The stack and frame pointers, which calls use without an operand. */
    private static final Registers STACK_POINTERS = Registers.sgpr(32, 2);

    private final MachineFunction function;
    private final BitSet[] liveIn;
    private int sgprs;

    LongBranches(MachineFunction function) {
        this.function = function;
        liveIn = new BitSet[function.blocks().size()];
        for (int i = 0; i < liveIn.length; i++) {
            liveIn[i] = new BitSet();
        }
        for (boolean changed = true; changed; ) {
            changed = false;
            for (MachineBlock block : function.blocks().reversed()) {
                BitSet live = liveAtStart(block);
                changed |= !live.equals(liveIn[block.index()]);
                liveIn[block.index()] = live;
            }
        }
    }

    /** The number of SGPRs that the jumps made so far need. */
    int sgprs() {
        return sgprs;
    }

    /** The replacement for a branch that stands {@code distance} bytes before its target; its size is fixed. */
    List<GpuInstruction> expand(GpuOpcode branch, MachineBlock destination, int distance) {
        return expand(branch, freePair(destination), distance);
    }

    /** The bytes of the replacement for a branch. Each instruction is one dword, and the distance one more. */
    int size(GpuOpcode branch) {
        return (expand(branch, Register.sgpr(0, 2), 0).size() + 1) * Integer.BYTES;
    }

    private List<GpuInstruction> expand(GpuOpcode branch, Register pair, int distance) {
        Register low = pair.part(0, 1);
        Register high = pair.part(1, 1);
        List<GpuInstruction> code = new ArrayList<>();
        code.add(
                function.target().has(Feature.SPLIT_WAIT_COUNTERS)
                        ? GpuInstruction.of(GpuOpcode.S_WAIT_KMCNT, Immediate.of(0))
                        : GpuInstruction.of(GpuOpcode.S_WAITCNT, Immediate.of(0)));
        int offset = distance - (code.size() + (branch == GpuOpcode.S_BRANCH ? 1 : 2)) * Integer.BYTES;
        write(code, GpuOpcode.S_GETPC_B64, pair);
        if (function.target().has(Feature.GETPC_ZERO_EXTENDS)) {
            write(code, GpuOpcode.S_SEXT_I32_I16, high, high);
        }
        write(code, GpuOpcode.S_ADDC_U32, low, low, new Immediate(offset, true));
        write(code, GpuOpcode.S_ADDC_U32, high, high, Immediate.of(offset < 0 ? -1 : 0));
        code.add(GpuInstruction.of(GpuOpcode.S_BITCMP1_B32, low, Immediate.of(0)));
        write(code, GpuOpcode.S_BITSET0_B32, low, Immediate.of(0), low);
        code.add(GpuInstruction.of(GpuOpcode.S_SETPC_B64, pair));
        if (branch != GpuOpcode.S_BRANCH) {
            code.addFirst(GpuInstruction.of(opposite(branch), Immediate.of(code.size() + 1L)));
        }
        return code;
    }

    /** Adds an instruction that writes SGPRs, and waits for it where the hardware may not. */
    private void write(List<GpuInstruction> code, GpuOpcode opcode, GpuOperand... operands) {
        Target target = function.target();
        code.add(GpuInstruction.of(opcode, operands));
        if (target.has(Feature.HAZARD_SGPR_READ_THEN_WRITE)
                || (target.has(Feature.HAZARD_VALU_MASK_WRITE) && !target.isWave32())) {
            code.add(GpuInstruction.of(
                    GpuOpcode.S_WAITCNT_DEPCTR, Immediate.of(AluWait.operand(AluWait.SGPRS_FROM_SALU))));
        }
    }

    private static GpuOpcode opposite(GpuOpcode branch) {
        return switch (branch) {
            case S_CBRANCH_SCC0 -> GpuOpcode.S_CBRANCH_SCC1;
            case S_CBRANCH_SCC1 -> GpuOpcode.S_CBRANCH_SCC0;
            case S_CBRANCH_VCCZ -> GpuOpcode.S_CBRANCH_VCCNZ;
            case S_CBRANCH_VCCNZ -> GpuOpcode.S_CBRANCH_VCCZ;
            case S_CBRANCH_EXECZ -> GpuOpcode.S_CBRANCH_EXECNZ;
            case S_CBRANCH_EXECNZ -> GpuOpcode.S_CBRANCH_EXECZ;
            default -> throw new IllegalArgumentException(branch + " has no opposite");
        };
    }

    private Register freePair(MachineBlock destination) {
        CallingConvention convention = function.function().callingConvention();
        boolean isGraphics = convention == CallingConvention.AMDGPU_GFX;
        int end = FunctionLimits.of(function.function(), function.target()).sgprBudget();
        if (!convention.isKernel() && !convention.isShader()) {
            end = Math.min(end, isGraphics ? GRAPHICS_TEMPORARIES_END : TEMPORARIES_END);
        }
        BitSet live = liveIn[destination.index()];
        for (int first = isGraphics ? FIRST_GRAPHICS_TEMPORARY : FIRST_TEMPORARY; first + 2 <= end; first += 2) {
            if (!live.get(first) && !live.get(first + 1) && first != STACK_POINTERS.unit()) {
                sgprs = Math.max(sgprs, first + 2);
                return Register.sgpr(first, 2);
            }
        }
        throw function.function()
                .error("'" + function.function().name() + "' has a branch of over 128 KiB and no free SGPRs for it");
    }

    /** The SGPRs that are read before they are written, from the start of a block. */
    private BitSet liveAtStart(MachineBlock block) {
        BitSet live = new BitSet(Units.VCC);
        for (MachineBlock successor : block.waveSuccessors()) {
            live.or(liveIn[successor.index()]);
        }
        for (int index = block.instructions().size() - 1; index >= 0; index--) {
            for (MachineInstruction half = block.instructions().get(index); half != null; half = half.second()) {
                for (int i = 0; i < half.operandCount(); i++) {
                    if (half.operand(i) instanceof Registers registers && !registers.isVector()) {
                        live.set(registers.unit(), registers.end(), i >= half.resultCount());
                    }
                }
            }
        }
        return live;
    }
}
