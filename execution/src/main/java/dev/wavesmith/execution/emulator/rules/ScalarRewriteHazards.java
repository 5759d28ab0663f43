package dev.wavesmith.execution.emulator.rules;

import dev.wavesmith.execution.emulator.state.Registers;
import dev.wavesmith.execution.fault.Fault;
import dev.wavesmith.isa.GpuOpcode;
import dev.wavesmith.isa.Unit;
import java.util.BitSet;

/**
 * The hazard of gfx12. Once a VALU instruction has read a pair of SGPRs, another may see a stale value after the scalar
 * unit rewrites one of them, unless {@code s_wait_alu} or a memory instruction comes between.
 */
final class ScalarRewriteHazards {
    private static final int DEPENDENCY_SALU_RESULTS = 0x0001;

    private final BitSet pairsReadByValu = new BitSet();
    private final BitSet rewritten = new BitSet();

    void issue(Footprint instruction) {
        if (instruction.unit == Unit.VALU) {
            for (int register : instruction.scalarReads) {
                if (rewritten.get(register)) {
                    throw new Fault(
                            Fault.Kind.HAZARD,
                            "hazard: " + Registers.scalarName(register)
                                    + " is read after a rewrite; s_wait_alu is missing");
                }
                pairsReadByValu.set(register / 2, register < Registers.TTMP);
            }
        } else if (instruction.unit == Unit.SALU) {
            for (int register : instruction.scalarWrites) {
                rewritten.set(register, pairsReadByValu.get(register / 2));
            }
        } else if (instruction.unit.isMemory() || isWait(instruction)) {
            rewritten.clear();
        }
    }

    private static boolean isWait(Footprint instruction) {
        return instruction.opcode == GpuOpcode.S_WAITCNT_DEPCTR
                && (instruction.immediate() & DEPENDENCY_SALU_RESULTS) == 0;
    }
}
