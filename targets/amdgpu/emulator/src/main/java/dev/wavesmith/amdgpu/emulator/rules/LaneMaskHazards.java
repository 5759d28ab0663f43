package dev.wavesmith.amdgpu.emulator.rules;

import dev.wavesmith.amdgpu.emulator.state.WaveRegisters;
import dev.wavesmith.amdgpu.isa.Unit;
import java.util.BitSet;

/**
 * The hazard of gfx11 in wave64: a VALU instruction reads a lane mask, an ALU rewrites it, and a reader may still see the
 * old value. LLVM 22 lets the first step expire when the VALU reads another scalar, and lets a branch
 * read too soon.
 */
final class LaneMaskHazards {
    private static final int SGPRS_FROM_SALU = 0x0001;
    private static final int VCC_FROM_VALU = 0x0002;
    private static final int SGPRS_FROM_VALU = 0x0e00;

    private final boolean isStrict;
    private final BitSet readAsMask = new BitSet();
    private final BitSet fromSalu = new BitSet();
    private final BitSet fromValu = new BitSet();

    LaneMaskHazards(boolean isStrict) {
        this.isStrict = isStrict;
    }

    void issue(AccessedRegisters instruction) {
        boolean isValu = instruction.unit == Unit.VALU;
        boolean isChecked = isStrict || instruction.unit != Unit.BRANCH;
        for (int register : instruction.scalarReads) {
            if (isChecked && (fromSalu.get(register) || (isValu && fromValu.get(register)))) {
                throw Rules.hazard(WaveRegisters.scalarName(register)
                        + " was a lane mask, and is read too soon after its rewrite");
            }
        }
        if (isValu && !isStrict && (instruction.scalarReads.length > 0 || instruction.hasLiteral)) {
            readAsMask.clear();
        }
        for (int register : instruction.scalarWrites) {
            if (readAsMask.get(register) && (instruction.unit == Unit.SALU || (isValu && isStrict))) {
                (isValu ? fromValu : fromSalu).set(register);
            }
            readAsMask.clear(register);
        }
        for (int register : instruction.maskReads) {
            readAsMask.set(register, register < WaveRegisters.M0);
        }
        if (instruction.drains(SGPRS_FROM_SALU)) {
            fromSalu.clear();
        }
        if (instruction.drains(SGPRS_FROM_VALU)) {
            fromValu.clear(0, WaveRegisters.VCC);
        }
        if (instruction.drains(VCC_FROM_VALU)) {
            fromValu.clear(WaveRegisters.VCC, WaveRegisters.VCC + 2);
        }
    }
}
