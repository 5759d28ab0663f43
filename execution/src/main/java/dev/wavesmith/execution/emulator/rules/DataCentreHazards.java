package dev.wavesmith.execution.emulator.rules;

import dev.wavesmith.execution.emulator.state.Registers;
import dev.wavesmith.execution.fault.Fault;
import dev.wavesmith.isa.Flag;
import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.GpuOpcode;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.Unit;
import org.jspecify.annotations.Nullable;

/**
 * What gfx908 to gfx950 add to {@link WaitStateHazards}. For a matrix product the guides' tables ask for two to four wait
 * states more than it takes passes, by GPU and by use; this checks the least of them.
 */
final class DataCentreHazards {
    private final boolean forwardsLate;
    private final long[] vectorWrittenByValu = new long[Registers.VECTORS];
    private final long[] scalarWrittenByValu = new long[Registers.SCALARS];
    private final long[] productReady = new long[Registers.VECTORS];
    private @Nullable Footprint previous;

    DataCentreHazards(Target target) {
        Generation generation = target.gpu().generation();
        forwardsLate = generation == Generation.GFX942 || generation == Generation.GFX950;
    }

    /** Checks an instruction that issues at this count of wait states. */
    void issue(Footprint instruction, long clock) {
        boolean isProduct = instruction.opcode.is(Flag.MATRIX);
        for (int register : instruction.vectorReads) {
            if (isProduct) {
                WaitStateHazards.require(clock - vectorWrittenByValu[register], 2, "a VALU write and a matrix product");
            } else if (clock < productReady[register]) {
                throw new Fault(
                        Fault.Kind.HAZARD,
                        "hazard: " + Registers.vectorName(register) + " is read at least "
                                + (productReady[register] - clock) + " wait states before its matrix product is done");
            }
        }
        if (forwardsLate && instruction.unit == Unit.VALU) {
            checkForwarding(instruction, clock);
        }
        record(instruction, isProduct, clock + 1);
    }

    private void checkForwarding(Footprint instruction, long clock) {
        for (int register : instruction.scalarReads) {
            WaitStateHazards.require(
                    clock - scalarWrittenByValu[register], 2, "a VALU write and a VALU read of an SGPR");
        }
        boolean readsLane =
                instruction.opcode == GpuOpcode.V_READLANE_B32 || instruction.opcode == GpuOpcode.V_READFIRSTLANE_B32;
        boolean followsTranscendental = previous != null && previous.isTranscendental && !instruction.isTranscendental;
        if (readsLane || followsTranscendental) {
            String between =
                    readsLane ? "a VALU write and a read of one lane" : "a transcendental and the use of its result";
            for (int register : instruction.vectorReads) {
                WaitStateHazards.require(clock - vectorWrittenByValu[register], 1, between);
            }
        }
    }

    private void record(Footprint instruction, boolean isProduct, long clock) {
        previous = instruction;
        if (instruction.unit != Unit.VALU) {
            return;
        }
        for (int register : instruction.vectorWrites) {
            if (isProduct) {
                productReady[register] = clock + passes(instruction.opcode.name()) + 2;
            } else {
                vectorWrittenByValu[register] = clock;
            }
        }
        for (int register : instruction.scalarWrites) {
            scalarWrittenByValu[register] = clock;
        }
    }

    /** From gfx942 on, the single-block products of narrow types take half as long. */
    private int passes(String name) {
        int passes = name.contains("_32X32") ? 16 : name.contains("_16X16") ? 8 : 2;
        boolean isFast = forwardsLate && !name.contains("B_") && !name.endsWith("_F32") && !name.endsWith("_F64");
        return isFast ? passes / 2 : passes;
    }
}
