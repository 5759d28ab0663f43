package dev.wavesmith.amdgpu.compiler.select;

import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.FactorFormat;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.optimizer.legalize.Scalars;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Selects the matrix products whose factors are floats of 8, 6 or 4 bits, with a scale for every 32 of them. */
final class ScaledProducts extends Selector {
    private static final int ACCUMULATOR = 2;
    private static final int FIRST_FORMAT = 3;
    private static final int FIRST_SCALE_BYTE = 5;
    private static final int FIRST_SCALE = 6;
    private static final int SECOND_SCALE_BYTE = 7;
    private static final int SECOND_SCALE = 8;

    ScaledProducts(Selection selection) {
        super(selection);
    }

    /** Takes the instruction without scales, and the one with them. */
    Operand select(Instruction call, List<GpuOpcode> both) {
        if (call.argumentCount() != SECOND_SCALE + 1) {
            throw selection.cannotSelect(call);
        }
        GpuOpcode opcode = isScaled(call) ? both.getLast() : both.getFirst();
        if (!opcode.existsOn(target)) {
            throw builder.lacks(both.getFirst());
        }
        Registers sum = builder.newRegisters(Bank.VGPR, opcode.operand(0).dwords());
        if (values.dwordCount(call.type()) != sum.dwords()
                || call.operand(ACCUMULATOR).type() != call.type()) {
            throw selection.cannotSelect(call);
        }
        values.copy(sum, values.dwords(call.operand(ACCUMULATOR)));
        List<Operand> operands = new ArrayList<>(List.of(sum, factor(call, 0), factor(call, 1), sum));
        int firstByte = 0;
        int secondByte = 0;
        if (isScaled(call)) {
            operands.add(values.in(Bank.VGPR, call.operand(FIRST_SCALE)));
            operands.add(values.in(Bank.VGPR, call.operand(SECOND_SCALE)));
            firstByte = immediate(call, FIRST_SCALE_BYTE);
            secondByte = immediate(call, SECOND_SCALE_BYTE);
        }
        builder.append(new MachineInstruction(opcode, operands.toArray(new Operand[0]))
                .set(Field.CBSZ, immediate(call, FIRST_FORMAT))
                .set(Field.BLGP, immediate(call, FIRST_FORMAT + 1))
                .set(Field.SCALE_BYTE_LOW, (firstByte & 1) | (secondByte & 1) << 1)
                .set(Field.SCALE_BYTE_HIGH, (firstByte >> 1 & 1) | (secondByte & 2)));
        return builder.settled(sum);
    }

    /** Two constant zeros, which would be the least scale, ask for none. */
    private static boolean isScaled(Instruction call) {
        return !Scalars.isZero(call.operand(FIRST_SCALE)) || !Scalars.isZero(call.operand(SECOND_SCALE));
    }

    /** The argument may be longer than its format needs. */
    private Registers factor(Instruction call, int index) {
        FactorFormat format = FactorFormat.numbered(immediate(call, FIRST_FORMAT + index));
        Operand[] dwords = values.dwords(call.operand(index));
        if (format == null || dwords.length < format.dwords()) {
            throw builder.error(
                    "argument " + (index + 1) + " of " + call.callee().name() + " does not fit its format");
        }
        return values.in(Bank.VGPR, Arrays.copyOf(dwords, format.dwords()));
    }
}
