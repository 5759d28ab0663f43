package dev.wavesmith.amdgpu.compiler.select;

import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Type;

/** Selects the dot products of packed values. */
final class DotProducts extends Selector {
    private static final int BOTH_SIGNED = 0b11;

    DotProducts(Selection selection) {
        super(selection);
    }

    /** The flags among the arguments come before a factor, for its sign, or last, to clamp. */
    Operand select(Instruction call, GpuOpcode opcode) {
        Operand[] sources = call.arguments().stream()
                .filter(argument -> argument.type() != Type.I1)
                .map(values::get)
                .toArray(Operand[]::new);
        int last = call.argumentCount() - 1;
        int clamps = call.operand(last).type() == Type.I1 ? immediate(call, last) : 0;
        return builder.add(builder.prepare(opcode, sources)
                        .set(Field.NEG, signs(call, opcode))
                        .set(Field.CLAMP, clamps))
                .operand(0);
    }

    /** An integer instruction whose sources take a negation uses it to say that they are signed. */
    private int signs(Instruction call, GpuOpcode opcode) {
        if (call.operand(0).type() == Type.I1) {
            return immediate(call, 0) | immediate(call, 2) << 1;
        }
        return !opcode.operand(0).type().isFloat() && opcode.operand(1).takesModifiers() ? BOTH_SIGNED : 0;
    }
}
