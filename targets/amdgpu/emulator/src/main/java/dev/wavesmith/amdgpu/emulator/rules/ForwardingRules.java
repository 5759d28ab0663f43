package dev.wavesmith.amdgpu.emulator.rules;

import dev.wavesmith.amdgpu.emulator.state.Wave;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuInstruction;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Register;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.Unit;
import org.jspecify.annotations.Nullable;

/**
 * The hazards of gfx11, where a result is forwarded wrongly to an instruction that comes too soon. Distances count VALU
 * instructions. {@code s_waitcnt_depctr} cures them, and so does a vector memory or LDS instruction, which waits for all
 * VALU results; {@code s_delay_alu} does not.
 */
final class ForwardingRules {
    private static final int DEPENDENCY_VALU_RESULTS = 0xF000;
    private static final int TRANSCENDENTAL_WINDOW = 5;
    private static final int WINDOW_AROUND_EXEC_WRITE = 2;
    private static final int WINDOW_AFTER_SECOND_WRITE = 4;

    private final Target target;
    private final boolean checksTranscendentals;
    private final boolean checksWave64;

    /** For each half of a VGPR, the number from 1 of the VALU instruction that wrote it. */
    private final long[] writer;

    /** For each half of a VGPR, the number from 1 of the transcendental instruction that wrote it, or 0. */
    private final long[] transcendentalWriter;

    private long valus;
    private long transcendentals;
    private long settled;
    private long valusAtExecWrite;
    private boolean followsCmpx;
    private @Nullable GpuInstruction lastMatrixProduct;

    ForwardingRules(Wave wave) {
        target = wave.target();
        checksWave64 = !target.isWave32() && target.has(Feature.HAZARD_PARTIAL_FORWARDING);
        checksTranscendentals = target.has(Feature.HAZARD_TRANSCENDENTAL_USE);
        writer = new long[2 * wave.vgprCount()];
        transcendentalWriter = new long[2 * wave.vgprCount()];
    }

    void issue(AccessedRegisters instruction) {
        if (instruction.unit == Unit.VALU) {
            checkValu(instruction);
            recordValu(instruction);
        } else if (instruction.unit == Unit.LDS
                || instruction.unit == Unit.EXPORT
                || instruction.unit.isVectorMemory()) {
            settled = valus;
        } else if (instruction.opcode == GpuOpcode.S_WAITCNT_DEPCTR) {
            if ((instruction.immediate() & DEPENDENCY_VALU_RESULTS) == 0) {
                settled = valus;
            }
        } else if (instruction.writesExec) {
            valusAtExecWrite = valus;
        }
    }

    private void checkValu(AccessedRegisters instruction) {
        if (checksTranscendentals) {
            for (int half : instruction.halfReads) {
                boolean isRecent = writer[half] > settled && valus - writer[half] <= TRANSCENDENTAL_WINDOW;
                long number = transcendentalWriter[half];
                if (number > 0 && isRecent && transcendentals - number <= 1) {
                    throw Rules.hazard(
                            "v" + half / 2 + " is used too soon after the transcendental instruction that wrote it");
                }
            }
        }
        if (checksWave64 && instruction.vectorReads.length > 1) {
            checkPartialForwarding(instruction);
        }
        checkOverlaps(instruction.instruction);
        GpuOpcode opcode = instruction.opcode;
        if (followsCmpx && opcode.name().startsWith("V_PERMLANE")) {
            throw Rules.hazard("a VALU instruction must come between v_cmpx and v_permlane");
        }
    }

    private void checkOverlaps(GpuInstruction instruction) {
        GpuOpcode opcode = instruction.opcode();
        boolean isWideMad = opcode == GpuOpcode.V_MAD_U64_U32 || opcode == GpuOpcode.V_MAD_I64_I32;
        if (isWideMad && target.has(Feature.HAZARD_MAD_64_FORWARDING) && feedsFactors(instruction, instruction)) {
            throw Rules.hazard("the result of a 64-bit multiply-add overlaps a factor");
        }
        boolean isMatrix = opcode.is(Flag.MATRIX);
        if (isMatrix && lastMatrixProduct != null && feedsFactors(lastMatrixProduct, instruction)) {
            throw Rules.hazard("a VALU instruction must come between a WMMA and one that takes its result as a factor");
        }
        lastMatrixProduct = isMatrix ? instruction : null;
    }

    private static boolean feedsFactors(GpuInstruction writer, GpuInstruction reader) {
        Register result = (Register) writer.operand(Slot.DST);
        return (reader.operand(Slot.SRC0) instanceof Register first && first.overlaps(result))
                || (reader.operand(Slot.SRC1) instanceof Register second && second.overlaps(result));
    }

    private void checkPartialForwarding(AccessedRegisters instruction) {
        long before = 0;
        long after = Long.MAX_VALUE;
        for (int half : instruction.halfReads) {
            if (writer[half] > valusAtExecWrite) {
                after = Math.min(after, writer[half]);
            } else {
                before = Math.max(before, writer[half]);
            }
        }
        if (before > settled
                && after - before - 1 <= WINDOW_AROUND_EXEC_WRITE
                && valus - after <= WINDOW_AFTER_SECOND_WRITE) {
            throw Rules.hazard("its sources were written just before and just after a change of EXEC");
        }
    }

    private void recordValu(AccessedRegisters instruction) {
        valus++;
        transcendentals += instruction.isTranscendental ? 1 : 0;
        for (int half : instruction.halfWrites) {
            writer[half] = valus;
            transcendentalWriter[half] = instruction.isTranscendental ? transcendentals : 0;
        }
        if (instruction.opcode != GpuOpcode.V_NOP) {
            followsCmpx = instruction.writesExec && instruction.opcode.is(Flag.COMPARE);
        }
    }
}
