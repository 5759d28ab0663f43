package dev.wavesmith.amdgpu.emulator.rules;

import dev.wavesmith.amdgpu.emulator.state.Wave;
import dev.wavesmith.amdgpu.emulator.state.WaveRegisters;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Immediate;
import dev.wavesmith.amdgpu.isa.Register;
import dev.wavesmith.amdgpu.isa.RegisterFile;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.Unit;
import dev.wavesmith.run.fault.Fault;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The hazards of gfx6 to gfx9, from the ISA guides' tables of manually inserted wait states. Each instruction is one wait
 * state, and {@code s_nop n} is n + 1.
 */
final class WaitStateRules {
    private static final int HARDWARE_REGISTER_IDS = 64;
    private static final int LONG_AGO = 32;

    private final Target target;
    private final boolean isStrict;
    private final PendingResults pending;
    private final @Nullable MatrixRules matrix;
    private final @Nullable LateForwardingHazards forwarding;

    /** Each of these holds the clock just after the event. */
    private final long[] scalarWrittenByValu = new long[WaveRegisters.SCALARS];

    private final long[] vectorWrittenByValu;
    private final long[] storedWide;
    private final long[] hardwareRegisterSet = new long[HARDWARE_REGISTER_IDS];
    private final long[] scalarWrittenBySalu = new long[WaveRegisters.SCALARS];
    private long interpolated;
    private long clock = LONG_AGO;

    private boolean vcczIsStale;

    WaitStateRules(Wave wave, PendingResults pending, boolean isStrict) {
        this.isStrict = isStrict;
        target = wave.target();
        this.pending = pending;
        vectorWrittenByValu = new long[wave.vectorLimit()];
        storedWide = new long[wave.vectorLimit()];
        matrix = target.has(Feature.AGPRS) ? new MatrixRules(target, isStrict) : null;
        forwarding = target.has(Feature.HAZARD_VALU_FORWARDING) ? new LateForwardingHazards() : null;
    }

    void issue(AccessedRegisters instruction) {
        if (instruction.unit == Unit.VALU) {
            checkValu(instruction);
        } else if (instruction.unit.isMemory()) {
            checkMemory(instruction);
        } else {
            checkScalar(instruction);
        }
        if (matrix != null) {
            matrix.issue(instruction, clock);
        }
        if (forwarding != null) {
            forwarding.issue(instruction, clock);
        }
        clock += instruction.opcode == GpuOpcode.S_NOP ? (instruction.immediate() & 0xF) + 1 : 1;
        record(instruction);
    }

    private void checkValu(AccessedRegisters instruction) {
        switch (instruction.opcode) {
            case V_READLANE_B32, V_WRITELANE_B32 -> {
                if (instruction.instruction.operand(2) instanceof Register select
                        && select.file() != RegisterFile.SCC) {
                    afterValuWrite(WaveRegisters.scalarIndex(select), 4, "its use as a lane select");
                }
            }
            case V_DIV_FMAS_F32, V_DIV_FMAS_F64 -> afterValuWrite(WaveRegisters.VCC, 4, "v_div_fmas");
            default -> {}
        }
        if (instruction.opcode.is(Flag.READS_M0) && instruction.opcode.name().startsWith("V_INTERP")) {
            afterWriteOfM0(Feature.HAZARD_M0_TO_MOVREL, "an interpolation");
            interpolated = clock + 1;
        } else if (interpolated == clock
                && isStrict
                && instruction.opcode.is(Flag.CROSS_LANE)
                && target.has(Feature.HAZARD_INTERPOLATION_TO_LANE_READ)) {
            for (int register : instruction.vectorReads) {
                require(clock - vectorWrittenByValu[register], 1, "an interpolation and a read of one lane");
            }
        }
        if (instruction.isDpp) {
            afterValuWrite(WaveRegisters.EXEC, 5, "a DPP instruction");
            for (int register : instruction.vectorReads) {
                require(
                        clock - vectorWrittenByValu[register],
                        2,
                        "a VALU write of a VGPR and its use by a DPP instruction");
            }
        }
        for (int register : instruction.vectorWrites) {
            require(
                    clock - storedWide[register],
                    forwarding == null ? 1 : 2,
                    "a store of more than 64 bits and a write of its data");
        }
    }

    /** Image stores read their data in time. */
    private static @Nullable Register wideStoreData(AccessedRegisters store) {
        return store.unit != Unit.IMAGE
                        && store.instruction.operand(Slot.DATA) instanceof Register data
                        && data.dwords() > 2
                ? data
                : null;
    }

    private void checkMemory(AccessedRegisters instruction) {
        if (instruction.unit == Unit.SMEM && target.has(Feature.HAZARD_SGPR_TO_SMEM)) {
            for (int register : instruction.scalarReads) {
                afterValuWrite(register, 4, "its use by a scalar load");
                if (instruction.opcode.name().startsWith("S_BUFFER")) {
                    require(
                            clock - scalarWrittenBySalu[register],
                            4,
                            "a write of a descriptor and a scalar load through it");
                }
            }
        }
        if (instruction.accessesGds()) {
            afterWriteOfM0(Feature.HAZARD_M0_TO_MESSAGE, "a GDS access");
        }
        if (instruction.loadsIntoLocal() || instruction.opcode.name().contains("ADDTID")) {
            afterWriteOfM0(Feature.HAZARD_M0_TO_MOVREL, "an LDS access at its address");
        }
        // LLVM keeps this rule only from gfx8 on.
        if (instruction.unit.isVectorMemory() && (isStrict || target.has(Feature.DPP))) {
            for (int register : instruction.scalarReads) {
                afterValuWrite(register, 5, "its use by a memory instruction");
            }
        }
    }

    private void checkScalar(AccessedRegisters instruction) {
        switch (instruction.opcode) {
            case S_GETREG_B32, S_SETREG_B32, S_SETREG_IMM32_B32 ->
                require(
                        clock - hardwareRegisterSet[hardwareRegister(instruction)],
                        2,
                        "s_setreg and the register's next use");
            case S_CBRANCH_VCCZ, S_CBRANCH_VCCNZ -> {
                if (vcczIsStale) {
                    throw new Fault(
                            Fault.Kind.HAZARD, "hazard: a scalar load may have corrupted VCCZ since VCC was written");
                }
            }
            default -> {
                if (instruction.opcode.is(Flag.MESSAGE)) {
                    afterWriteOfM0(Feature.HAZARD_M0_TO_MESSAGE, "a message");
                } else if (instruction.wasRelative) {
                    afterWriteOfM0(Feature.HAZARD_M0_TO_MOVREL, "s_movrel");
                }
            }
        }
    }

    private void afterWriteOfM0(Feature hazard, String use) {
        // LLVM has no such rule before gfx8.
        if (target.has(hazard)
                && (isStrict || target.has(Feature.DPP))
                && clock == scalarWrittenBySalu[WaveRegisters.M0]) {
            require(0, 1, "a write of m0 and " + use);
        }
    }

    private static int hardwareRegister(AccessedRegisters instruction) {
        int position = instruction.opcode == GpuOpcode.S_GETREG_B32 ? 1 : 0;
        return (int) ((Immediate) instruction.instruction.operand(position)).bits() & (HARDWARE_REGISTER_IDS - 1);
    }

    private void record(AccessedRegisters instruction) {
        if (instruction.unit == Unit.VALU) {
            for (int register : instruction.scalarWrites) {
                scalarWrittenByValu[register] = clock;
            }
            for (int register : instruction.vectorWrites) {
                vectorWrittenByValu[register] = clock;
            }
        } else if (instruction.unit.isVectorMemory()) {
            if (target.has(Feature.HAZARD_WIDE_STORE_DATA) && wideStoreData(instruction) instanceof Register data) {
                // An offset in an SGPR delays a store by one wait state; LLVM 22 counts on two.
                int head = instruction.instruction.operand(Slot.SCALAR_OFFSET) instanceof Register
                        ? (isStrict ? 1 : 2)
                        : 0;
                int first = WaveRegisters.vectorIndex(data);
                Arrays.fill(storedWide, first, first + data.dwords(), clock - head);
            }
        } else if (instruction.opcode == GpuOpcode.S_SETREG_B32 || instruction.opcode == GpuOpcode.S_SETREG_IMM32_B32) {
            hardwareRegisterSet[hardwareRegister(instruction)] = clock;
        } else if (instruction.unit == Unit.SALU) {
            for (int register : instruction.scalarWrites) {
                scalarWrittenBySalu[register] = clock;
            }
        }
        if ((instruction.unit == Unit.SMEM || instruction.writesVcc) && target.has(Feature.HAZARD_SMEM_CORRUPTS_VCCZ)) {
            vcczIsStale = instruction.unit == Unit.SMEM || pending.hasScalarLoadPending();
        }
    }

    private void afterValuWrite(int register, int states, String use) {
        if (clock - scalarWrittenByValu[register] < states) {
            require(
                    clock - scalarWrittenByValu[register],
                    states,
                    "a VALU write of " + WaveRegisters.scalarName(register) + " and " + use);
        }
    }

    static void require(long elapsed, int states, String between) {
        if (elapsed < states) {
            throw new Fault(
                    Fault.Kind.HAZARD, "hazard: " + elapsed + " of " + states + " wait states between " + between);
        }
    }
}
