package dev.wavesmith.amdgpu.compiler.select;

import static dev.wavesmith.amdgpu.compiler.mir.Absent.OFF;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_BFI_B32;

import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Encoding;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Variant;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;

/**
 * Selects the conversions to and from floats of 8, 6 and 4 bits, and those that round stochastically. Beside the sources,
 * an intrinsic may take the old value of its result, and at the end the numbers of the part that it reads and of the part
 * that it writes: an {@code i1} numbers halves, and an {@code i32} bytes. Where the instruction cannot name such a part,
 * it works on the lowest, and shifts move it there and back.
 */
final class SmallFloats extends Selector {
    /** SDWA numbers the halves after the four bytes. */
    private static final int FIRST_HALF_SELECT = 4;

    /** OP_SEL names the part of the source in its two low bits, and that of the result in the two above. */
    private static final int RESULT_PART_SHIFT = 2;

    /** So many bits of a dword, from {@code offset} on. */
    private record Part(int offset, int bits) {
        static final Part WHOLE = new Part(0, Integer.SIZE);

        int number() {
            return offset / bits;
        }
    }

    SmallFloats(Selection selection) {
        super(selection);
    }

    Operand select(Instruction call, GpuOpcode opcode) {
        boolean isTied = opcode.tiedOperand() >= 0;
        int count = opcode.operandCount() - (isTied ? 2 : 1);
        int extras = call.argumentCount() - count;
        if (extras < 0) {
            throw selection.cannotSelect(call);
        }
        boolean keepsOld = extras > 1;
        int last = call.argumentCount() - 1;
        Part written = keepsOld ? part(call, last) : Part.WHOLE;
        Part read = extras % 2 == 1 ? part(call, keepsOld ? last - 1 : last) : Part.WHOLE;

        // The conversions that came first take the old value after their sources, and the others before them.
        int first = keepsOld && !isTied ? 1 : 0;
        Operand old = keepsOld ? values.low(call.operand(isTied ? count : 0)) : OFF;
        MachineInstruction conversion = builder.prepare(opcode, new Operand[opcode.operandCount() - 1]);
        for (int index = 0; index < count; index++) {
            Operand source = values.get(call.operand(first + index));
            source = index == 0 ? pick(conversion, source, read) : source;
            // The guides allow only VGPRs but for a scale, and an inline constant would be read in the wrong format.
            boolean isScale = index == count - 1 && call.is(Intrinsic.AMDGCN_CVT_SCALEF32);
            conversion.setOperand(
                    index + 1,
                    isScale
                            ? source
                            : builder.in(
                                    Bank.VGPR, source, opcode.operand(index + 1).dwords(target)));
        }
        if (isTied) {
            conversion.setOperand(opcode.tiedOperand(), old);
        }
        return keepsOld
                ? deposit(conversion, old, written)
                : builder.add(conversion).operand(0);
    }

    private Part part(Instruction call, int argument) {
        int bits = call.operand(argument).type() == Type.I1 ? Short.SIZE : Byte.SIZE;
        return new Part(immediate(call, argument) * bits & (Integer.SIZE - 1), bits);
    }

    /** On gfx942 the conversions of 8 bits are reliable only as SDWA, even for the lowest byte. */
    private Operand pick(MachineInstruction conversion, Operand source, Part part) {
        if (part.equals(Part.WHOLE)) {
            return source;
        }
        if (conversion.opcode().hasEncoding(Encoding.SDWA, target)) {
            conversion
                    .setEncoding(Encoding.SDWA)
                    .set(Field.SRC0_SEL, part.number() + (part.bits() == Short.SIZE ? FIRST_HALF_SELECT : 0));
            return source;
        }
        if (takesOpSel(conversion)) {
            conversion.set(Field.OP_SEL, part.number());
            return source;
        }
        return selection.dwords().shift(Opcode.LSHR, source, Bits.of(part.offset()));
    }

    private Operand deposit(MachineInstruction conversion, Operand old, Part part) {
        Registers result = conversion.registers(0);
        if (part.offset() != 0 && (part.bits() == Byte.SIZE || !takesOpSel(conversion))) {
            builder.add(conversion);
            Bits mask = Bits.of(((1 << part.bits()) - 1) << part.offset());
            return builder.compute(
                    V_BFI_B32, mask, selection.dwords().shift(Opcode.SHL, result, Bits.of(part.offset())), old);
        }
        conversion.set(Field.OP_SEL, conversion.get(Field.OP_SEL) | (part.offset() / Byte.SIZE) << RESULT_PART_SHIFT);
        if (conversion.opcode().tiedOperand() < 0) {
            builder.copy(result, old);
            conversion.alsoReading(result);
        }
        return builder.add(conversion).operand(0);
    }

    private boolean takesOpSel(MachineInstruction conversion) {
        Variant variant = conversion.opcode().variant(target.gpu());
        return variant != null && variant.takesOpSel();
    }
}
