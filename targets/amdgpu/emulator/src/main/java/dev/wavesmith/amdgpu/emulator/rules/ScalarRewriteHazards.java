package dev.wavesmith.amdgpu.emulator.rules;

import dev.wavesmith.amdgpu.emulator.state.WaveRegisters;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Unit;
import dev.wavesmith.run.fault.Fault;
import java.util.BitSet;

/**
 * The hazard of gfx12. Once a VALU instruction has read a pair of SGPRs, the hardware no longer tracks ALU writes to it. An
 * ALU instruction may then see a stale value, unless {@code s_wait_alu} or a scalar, buffer or image access comes between.
 */
final class ScalarRewriteHazards {
    // The counters in the operand of s_wait_alu.
    private static final int SGPRS_FROM_SALU = 0x0001;
    private static final int VCC_FROM_VALU = 0x0002;
    private static final int SGPRS_FROM_VALU = 0x0e00;

    private final BitSet pairsReadByValu = new BitSet();
    private final BitSet fromSalu = new BitSet();
    private final BitSet fromValu = new BitSet();

    void issue(AccessedRegisters instruction) {
        Unit unit = instruction.unit;
        if (unit == Unit.VALU || unit == Unit.SALU) {
            for (int register : instruction.scalarReads) {
                read(register, unit);
            }
            for (int register : instruction.scalarWrites) {
                fromSalu.set(register, unit == Unit.SALU && pairsReadByValu.get(register / 2));
                fromValu.set(register, unit == Unit.VALU && pairsReadByValu.get(register / 2));
            }
        } else if (unit == Unit.SMEM || unit == Unit.BUFFER || unit == Unit.IMAGE) {
            settle(0);
        } else if (instruction.opcode == GpuOpcode.S_WAITCNT_DEPCTR) {
            settle(instruction.immediate());
        }
    }

    private void read(int register, Unit unit) {
        if (fromSalu.get(register) || (unit == Unit.VALU && fromValu.get(register))) {
            throw new Fault(
                    Fault.Kind.HAZARD,
                    "hazard: " + WaveRegisters.scalarName(register)
                            + " is read after a rewrite; s_wait_alu is missing");
        } else if (unit == Unit.VALU) {
            pairsReadByValu.set(register / 2, register < WaveRegisters.TTMP);
        } else if (register < WaveRegisters.TTMP) {
            // Whichever SGPR it reads, the scalar unit waits for all that the VALU writes to SGPRs; likewise for VCC.
            settle(register < WaveRegisters.VCC ? ~SGPRS_FROM_VALU : ~VCC_FROM_VALU);
        }
    }

    /** Forgets the writes whose counter is zero. */
    private void settle(int counters) {
        if ((counters & SGPRS_FROM_SALU) == 0) {
            fromSalu.clear();
        }
        if ((counters & SGPRS_FROM_VALU) == 0) {
            fromValu.clear(0, WaveRegisters.VCC);
        }
        if ((counters & VCC_FROM_VALU) == 0) {
            fromValu.clear(WaveRegisters.VCC, WaveRegisters.VCC + 2);
        }
    }
}
