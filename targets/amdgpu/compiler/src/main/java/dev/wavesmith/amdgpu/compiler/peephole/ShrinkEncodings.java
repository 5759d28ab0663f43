package dev.wavesmith.amdgpu.compiler.peephole;

import static dev.wavesmith.amdgpu.compiler.mir.Absent.OFF;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_FMAAK_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_FMAC_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_FMAMK_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_FMA_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_MAC_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_MADAK_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_MADMK_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_MAD_F32;

import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.MachinePass;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.OperandRules;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.compiler.mir.Units;
import dev.wavesmith.amdgpu.isa.Encoding;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.InlineConstants;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.Unit;
import dev.wavesmith.amdgpu.isa.ValueType;

/**
 * Gives a vector instruction its 32-bit encoding where it has no modifiers, its second source is or can be made a
 * VGPR, and its lane masks are in VCC. A multiply-add first becomes a form that has such an encoding. A scalar
 * instruction holds a literal of 16 bits in its own word where it has a form for that.
 */
public final class ShrinkEncodings implements MachinePass {
    /** With true 16-bit operands, the short encodings reach only the VGPRs below this. */
    private static final int SHORT_16_BIT_REACH = Units.FIRST_VGPR + 128;

    @Override
    public void run(MachineFunction function) {
        Target target = function.target();
        for (MachineBlock block : function.blocks()) {
            for (MachineInstruction instruction : block.code()) {
                if (instruction.unit() == Unit.IMAGE && !target.has(Feature.SEPARATE_SAMPLE_FORMAT)) {
                    joinAddresses(instruction);
                } else if (instruction.unit() == Unit.SALU) {
                    ShortLiterals.apply(instruction, target);
                } else if (instruction.unit() == Unit.VALU
                        && instruction.fields().isEmpty()
                        && instruction.chosenEncoding() == null) {
                    shrink(instruction, target);
                }
            }
        }
    }

    private static void shrink(MachineInstruction instruction, Target target) {
        if (instruction.opcode() == V_FMA_F32) {
            shortenMultiplyAdd(instruction, V_FMAC_F32, V_FMAAK_F32, V_FMAMK_F32, target);
        } else if (instruction.opcode() == V_MAD_F32) {
            shortenMultiplyAdd(instruction, V_MAC_F32, V_MADAK_F32, V_MADMK_F32, target);
        }
        if (!instruction.opcode().hasEncoding(Encoding.E32, target) || !hasShortOperands(instruction, target)) {
            return;
        }
        Operand second = instruction.operand(Slot.SRC1);
        boolean fits = second == OFF
                || OperandRules.isVgpr(second)
                || !instruction.opcode().hasEncoding(Encoding.E64, target);
        GpuOpcode swapped = instruction.opcode().swapped();
        if (fits
                || (OperandRules.isVgpr(instruction.operand(Slot.SRC0))
                        && swapped != null
                        && swapped.hasEncoding(Encoding.E32, target)
                        && OperandRules.commute(instruction, target))) {
            instruction.setEncoding(Encoding.E32);
        }
    }

    private static boolean hasShortOperands(MachineInstruction instruction, Target target) {
        GpuOpcode opcode = instruction.opcode();
        for (int index = 0; index < opcode.operandCount(); index++) {
            Operand operand = instruction.operand(index);
            if (opcode.operand(index).isLaneMask() && !operand.equals(Registers.vcc(target))) {
                return false;
            }
            if (opcode.operand(index).type().bits() == Short.SIZE
                    && operand instanceof Registers registers
                    && registers.unit() >= SHORT_16_BIT_REACH
                    && target.has(Feature.TRUE16)) {
                return false;
            }
        }
        return true;
    }

    private static void shortenMultiplyAdd(
            MachineInstruction instruction,
            GpuOpcode accumulating,
            GpuOpcode addingLiteral,
            GpuOpcode multiplyingLiteral,
            Target target) {
        Operand result = instruction.operand(0);
        boolean swaps = !OperandRules.isVgpr(instruction.operand(2));
        Operand any = instruction.operand(swaps ? 2 : 1);
        Operand vector = instruction.operand(swaps ? 1 : 2);
        Operand addend = instruction.operand(3);
        if (!OperandRules.isVgpr(vector)) {
            return;
        }
        if (addend.equals(result) && accumulating.existsOn(target)) {
            instruction.become(accumulating, result, any, vector, addend);
        } else if (isLiteral(addend, target) && !isLiteral(any, target) && addingLiteral.existsOn(target)) {
            instruction.become(addingLiteral, result, any, vector, addend);
        } else if (isLiteral(any, target) && OperandRules.isVgpr(addend) && multiplyingLiteral.existsOn(target)) {
            instruction.become(multiplyingLiteral, result, vector, any, addend);
        }
    }

    private static boolean isLiteral(Operand operand, Target target) {
        return operand instanceof Bits bits && !InlineConstants.isInline(bits.value(), ValueType.F32, target);
    }

    /** Separate addresses that happen to be consecutive need no extra dwords to name them. */
    private static void joinAddresses(MachineInstruction image) {
        int listed = image.opcode().operandCount();
        int address = image.opcode().operandIndex(Slot.ADDRESS);
        Registers first = image.registers(address);
        int end = image.addressEnd();
        for (int index = listed; index < end; index++) {
            if (image.registers(index).unit() != first.end() + index - listed
                    || image.registers(index).dwords() > 1) {
                return;
            }
        }
        Operand[] operands = new Operand[listed + image.operandCount() - end];
        for (int index = 0; index < operands.length; index++) {
            operands[index] = image.operand(index < listed ? index : end);
        }
        operands[address] = new Registers(Bank.VGPR, first.unit(), first.dwords() + end - listed);
        image.become(image.opcode(), operands);
    }
}
