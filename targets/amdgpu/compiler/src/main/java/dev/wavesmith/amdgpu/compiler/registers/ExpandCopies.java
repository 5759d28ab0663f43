package dev.wavesmith.amdgpu.compiler.registers;

import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_MOV_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_MOV_B64;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.UNDEFINED;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_ACCVGPR_MOV_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_ACCVGPR_READ_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_ACCVGPR_WRITE_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_MOV_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_MOV_B64;

import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.InstructionList;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.MachinePass;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Encoding;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.InlineConstants;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.ValueType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns copies between physical registers into moves, and drops the marks of undefined values. */
public final class ExpandCopies implements MachinePass {
    @Override
    public void run(MachineFunction function) {
        for (MachineBlock block : function.blocks()) {
            InstructionList code = new InstructionList(block.instructions().size());
            MachineInstruction[] old = block.code();
            for (int index = 0; index < old.length; index++) {
                MachineInstruction instruction = old[index];
                if (instruction.isCopy()) {
                    if (index + 1 < old.length && absorb(instruction, old[index + 1], function.target())) {
                        index++;
                    }

                    expand(instruction, function.target(), code);
                } else if (instruction.opcode() != UNDEFINED) {
                    if (instruction.is(Flag.PACKED)) {
                        PackSingles.widenSharedSources(instruction);
                    }
                    code.add(instruction);
                }
            }
            block.setInstructions(code);
        }
    }

    /** Lets a copy to one VGPR do the next copy's work too, if one move can. */
    private static boolean absorb(MachineInstruction copy, MachineInstruction next, Target target) {
        if (!next.isCopy()
                || copy.registers(0).dwords() != 1
                || next.registers(0).dwords() != 1) {
            return false;
        }
        MachineInstruction low = copy.registers(0).unit() < next.registers(0).unit() ? copy : next;
        MachineInstruction high = low == copy ? next : copy;
        if (joined(low.operand(0), high.operand(0)) instanceof Registers to
                && to.isVector()
                && joined(low.operand(1), high.operand(1)) instanceof Operand from
                && movesPairs(to, from, target)) {
            copy.setOperand(0, to);
            copy.setOperand(1, from);
            return true;
        }
        return false;
    }

    private static @Nullable Operand joined(Operand low, Operand high) {
        if (low instanceof Registers first && high instanceof Registers second) {
            return first.end() == second.unit() && first.bank() == second.bank()
                    ? new Registers(first.bank(), first.unit(), 2)
                    : null;
        }
        return low instanceof Bits first && high instanceof Bits second ? Bits.of(first, second) : null;
    }

    private static void expand(MachineInstruction copy, Target target, List<MachineInstruction> code) {
        Registers to = copy.registers(0);
        Operand from = copy.operand(1);
        int step = movesPairs(to, from, target) ? 2 : 1;
        GpuOpcode move =
                to.isVector() ? (step == 2 ? V_MOV_B64 : vectorMove(to, from)) : step == 2 ? S_MOV_B64 : S_MOV_B32;
        boolean highFirst = from instanceof Registers source && source.overlaps(to) && source.unit() < to.unit();
        for (int done = 0; done < to.dwords(); done += step) {
            int dword = highFirst ? to.dwords() - step - done : done;
            MachineInstruction part = new MachineInstruction(move, to.part(dword, step), part(from, dword, step));
            code.add(part.setEncoding(
                            move == V_MOV_B32 || move == V_MOV_B64 ? Encoding.E32 : move.generalEncoding(target))
                    .setOrigin(copy.origin()));
        }
    }

    private static GpuOpcode vectorMove(Registers to, Operand from) {
        boolean readsAgpr = from instanceof Registers source && source.bank() == Bank.AGPR;
        if (to.bank() == Bank.AGPR) {
            return readsAgpr ? V_ACCVGPR_MOV_B32 : V_ACCVGPR_WRITE_B32;
        }
        return readsAgpr ? V_ACCVGPR_READ_B32 : V_MOV_B32;
    }

    private static boolean movesPairs(Registers to, Operand from, Target target) {
        boolean hasMove = to.bank() == Bank.SGPR || (to.bank() == Bank.VGPR && V_MOV_B64.existsOn(target));
        if (to.dwords() % 2 != 0 || to.unit() % 2 != 0 || !hasMove) {
            return false;
        }
        return from instanceof Bits bits
                ? InlineConstants.isInline(bits.value(), ValueType.B64, target)
                : ((Registers) from).unit() % 2 == 0 && ((Registers) from).bank() != Bank.AGPR;
    }

    private static Operand part(Operand from, int dword, int count) {
        if (from instanceof Bits bits) {
            return count == 2 ? bits : dword == 0 ? bits.low() : bits.high();
        }
        return ((Registers) from).part(dword, count);
    }
}
