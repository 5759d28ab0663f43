package dev.wavesmith.optimizer.legalize;

import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Value;
import dev.wavesmith.optimizer.analysis.KnownBits;
import dev.wavesmith.optimizer.analysis.TargetModel;

/** Says how many low bits determine an integer of one function. */
public final class SignificantBits {
    private final KnownBits known = new KnownBits(TargetModel.GENERIC);

    /** The least width from which the value is a sign extension, or else a zero extension. */
    public int of(Value value, boolean signed) {
        int bits = value.type().bits();
        if (value instanceof ConstantInt constant) {
            return signed
                    ? constant.signedBigValue().bitLength() + 1
                    : constant.unsignedBigValue().bitLength();
        }
        if (KnownBits.tracks(value.type())) {
            return signed ? bits - known.signBits(value) + 1 : bits - known.leadingZeros(value);
        }
        if (value instanceof Instruction cast && cast.is(Opcode.ZEXT)) {
            return cast.operand(0).type().bits() + (signed ? 1 : 0);
        }
        return value instanceof Instruction cast && cast.is(Opcode.SEXT) && signed
                ? cast.operand(0).type().bits()
                : bits;
    }
}
