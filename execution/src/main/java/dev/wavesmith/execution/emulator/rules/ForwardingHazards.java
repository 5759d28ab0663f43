package dev.wavesmith.execution.emulator.rules;

import dev.wavesmith.execution.emulator.state.Registers;
import dev.wavesmith.execution.emulator.state.Wave;
import dev.wavesmith.execution.fault.Fault;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Flag;
import dev.wavesmith.isa.GpuOpcode;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.Unit;
import java.util.BitSet;

/**
 * The hazards of gfx11, where a result is forwarded wrongly to an instruction that comes too soon. Distances count VALU
 * instructions. {@code s_waitcnt_depctr} cures them, and so does a vector memory or LDS instruction, which waits for all
 * VALU results; {@code s_delay_alu} does not.
 */
final class ForwardingHazards {
    private static final int DEPENDENCY_VALU_RESULTS = 0xF000;
    private static final int DEPENDENCY_SALU_RESULTS = 0x0001;
    private static final int TRANSCENDENTAL_WINDOW = 5;
    private static final int WINDOW_AROUND_EXEC_WRITE = 2;
    private static final int WINDOW_AFTER_SECOND_WRITE = 4;

    private final Target target;
    private final boolean checksTranscendentals;

    /** For each VGPR, the number from 1 of the VALU instruction that wrote it. */
    private final long[] writer;

    /** For each VGPR, the number from 1 of the transcendental instruction that wrote it, or 0. */
    private final long[] transcendentalWriter;

    private final BitSet readAsMask = new BitSet();
    private final BitSet rewrittenMask = new BitSet();
    private long valus;
    private long transcendentals;
    private long settled;
    private long valusAtExecWrite;
    private boolean followsCmpx;

    ForwardingHazards(Wave wave) {
        target = wave.target();
        checksTranscendentals = target.has(Feature.HAZARD_TRANSCENDENTAL_USE);
        writer = new long[wave.vgprCount()];
        transcendentalWriter = new long[wave.vgprCount()];
    }

    void issue(Footprint instruction) {
        if (!target.isWave32()) {
            followMasks(instruction);
        }
        if (instruction.unit == Unit.VALU) {
            checkValu(instruction);
            recordValu(instruction);
        } else if (instruction.unit == Unit.LDS || instruction.unit.isVectorMemory()) {
            settled = valus;
        } else if (instruction.opcode == GpuOpcode.S_WAITCNT_DEPCTR) {
            if ((instruction.immediate() & DEPENDENCY_VALU_RESULTS) == 0) {
                settled = valus;
            }
            if ((instruction.immediate() & DEPENDENCY_SALU_RESULTS) == 0) {
                rewrittenMask.clear();
            }
        } else if (instruction.writesExec) {
            valusAtExecWrite = valus;
        }
    }

    private void checkValu(Footprint instruction) {
        if (checksTranscendentals) {
            for (int register : instruction.vectorReads) {
                boolean isRecent = writer[register] > settled && valus - writer[register] <= TRANSCENDENTAL_WINDOW;
                long number = transcendentalWriter[register];
                if (number > 0 && isRecent && transcendentals - number <= 1) {
                    throw hazard(
                            "v" + register + " is used too soon after the transcendental instruction that wrote it");
                }
            }
        }
        if (!target.isWave32() && instruction.vectorReads.length > 1) {
            checkPartialForwarding(instruction);
        }
        GpuOpcode opcode = instruction.opcode;
        if (followsCmpx && (opcode == GpuOpcode.V_PERMLANE16_B32 || opcode == GpuOpcode.V_PERMLANEX16_B32)) {
            throw hazard("a VALU instruction must come between v_cmpx and v_permlane");
        }
    }

    private void checkPartialForwarding(Footprint instruction) {
        long before = 0;
        long after = Long.MAX_VALUE;
        for (int register : instruction.vectorReads) {
            if (writer[register] > valusAtExecWrite) {
                after = Math.min(after, writer[register]);
            } else {
                before = Math.max(before, writer[register]);
            }
        }
        if (before > settled
                && after - before - 1 <= WINDOW_AROUND_EXEC_WRITE
                && valus - after <= WINDOW_AFTER_SECOND_WRITE) {
            throw hazard("its sources were written just before and just after a change of EXEC");
        }
    }

    private void recordValu(Footprint instruction) {
        valus++;
        transcendentals += instruction.isTranscendental ? 1 : 0;
        for (int register : instruction.vectorWrites) {
            writer[register] = valus;
            transcendentalWriter[register] = instruction.isTranscendental ? transcendentals : 0;
        }
        if (instruction.opcode != GpuOpcode.V_NOP) {
            followsCmpx = instruction.writesExec && instruction.opcode.is(Flag.COMPARE);
        }
    }

    /** In wave64: a VALU instruction reads a mask, a scalar one rewrites it, and a reader may still see the old value. */
    private void followMasks(Footprint instruction) {
        for (int register : instruction.scalarReads) {
            if (rewrittenMask.get(register)) {
                throw hazard(
                        Registers.scalarName(register) + " was a lane mask, and is read too soon after its rewrite");
            }
        }
        if (instruction.unit == Unit.VALU && (instruction.scalarReads.length > 0 || instruction.hasLiteral)) {
            readAsMask.clear();
            for (int register : instruction.maskReads) {
                readAsMask.set(register, register < Registers.M0);
            }
        } else if (instruction.unit == Unit.SALU) {
            for (int register : instruction.scalarWrites) {
                if (readAsMask.get(register)) {
                    rewrittenMask.set(register);
                    readAsMask.clear(register);
                }
            }
        }
    }

    private static Fault hazard(String problem) {
        return new Fault(Fault.Kind.HAZARD, "hazard: " + problem);
    }
}
