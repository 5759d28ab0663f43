package dev.wavesmith.amdgpu.compiler.interlock;

import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.InstructionList;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.MachinePass;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Unit;
import dev.wavesmith.ir.CallingConvention;
import java.util.List;

/**
 * RDNA 3.5 can starve a wave's exports unless the wave runs at a raised priority and drops it while they go out. So a
 * graphics stage starts at that priority, and after each run of exports it drops it, waits, and takes it back. The
 * sequence is that of LLVM's feature {@code required-export-priority}.
 */
public final class PrioritizeExports implements MachinePass {
    private static final int NORMAL = 2;
    private static final int HIGHEST = 3;

    @Override
    public void run(MachineFunction function) {
        CallingConvention convention = function.function().callingConvention();
        if (!function.target().has(Feature.EXPORT_PRIORITY_BUG)
                || convention.isKernel()
                || convention == CallingConvention.AMDGPU_CS) {
            return;
        }
        boolean exports = false;
        for (MachineBlock block : function.blocks()) {
            exports |= block.has(Unit.EXPORT);
            block.setInstructions(rewrite(block.code()));
        }
        if (convention.isShader() && (exports || function.frame().hasCalls())) {
            function.entry().instructions().addFirst(priority(NORMAL));
        }
    }

    private static InstructionList rewrite(MachineInstruction[] code) {
        InstructionList out = new InstructionList(code.length);
        for (int i = 0; i < code.length; i++) {
            if (code[i].opcode() == GpuOpcode.S_SETPRIO
                    && code[i].operand(0) instanceof Bits asked
                    && asked.value() < NORMAL) {
                code[i].setOperand(0, Bits.of(Math.min((int) asked.value() + NORMAL, HIGHEST)));
            }
            out.add(code[i]);
            if (code[i].unit() == Unit.EXPORT && (i + 1 == code.length || code[i + 1].unit() != Unit.EXPORT)) {
                boolean ends = i + 1 < code.length && code[i + 1].opcode() == GpuOpcode.S_ENDPGM;
                for (MachineInstruction added : afterExports(ends)) {
                    out.add(added.setOrigin(code[i].origin()));
                }
            }
        }
        return out;
    }

    private static List<MachineInstruction> afterExports(boolean ends) {
        MachineInstruction first = new MachineInstruction(GpuOpcode.S_NOP, Bits.ZERO);
        MachineInstruction second = new MachineInstruction(GpuOpcode.S_NOP, Bits.ZERO);
        MachineInstruction wait = new MachineInstruction(GpuOpcode.S_WAITCNT_EXPCNT, Registers.NULL, Bits.ZERO);
        return ends ? List.of(priority(0), first, second) : List.of(priority(0), wait, first, second, priority(NORMAL));
    }

    private static MachineInstruction priority(int level) {
        return new MachineInstruction(GpuOpcode.S_SETPRIO, Bits.of(level));
    }
}
