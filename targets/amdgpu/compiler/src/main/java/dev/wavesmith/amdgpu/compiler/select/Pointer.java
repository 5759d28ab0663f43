package dev.wavesmith.amdgpu.compiler.select;

import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Value;

/**
 * A pointer as a base and a constant that an instruction may hold.
 *
 * @param isOffsetSafe whether the base is a valid address by itself, which some instructions check before they add
 */
record Pointer(Value base, long offset, boolean isOffsetSafe) {
    static Pointer of(Value pointer) {
        Value base = pointer;
        long offset = 0;
        boolean isSafe = true;
        while (base instanceof Instruction step
                && step.is(Opcode.GETELEMENTPTR)
                && step.operand(1) instanceof ConstantInt constant) {
            offset += constant.signedValue();
            isSafe &= step.has(Flags.INBOUNDS) || step.has(Flags.NUW);
            base = step.operand(0);
        }
        return new Pointer(base, offset, isSafe);
    }

    Pointer plus(int bytes) {
        return bytes == 0 ? this : new Pointer(base, offset + bytes, isOffsetSafe);
    }

    int addressSpace() {
        return base.type().addressSpace();
    }
}
