package dev.wavesmith.amdgpu.emulator.rules;

import dev.wavesmith.amdgpu.emulator.state.Registers;
import dev.wavesmith.amdgpu.emulator.state.Wave;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.Generation;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Immediate;
import dev.wavesmith.amdgpu.isa.Register;
import dev.wavesmith.amdgpu.isa.RegisterFile;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.Unit;
import dev.wavesmith.run.fault.Fault;
import java.util.ArrayDeque;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The hazards of gfx7 to gfx9, from the ISA guides' tables of manually inserted wait states. Each instruction is one wait
 * state, and {@code s_nop n} is n + 1.
 */
final class WaitStateHazards {
    private static final int HARDWARE_REGISTER_IDS = 64;
    private static final int LONG_AGO = 32;

    /** How far back a clause is checked. LLVM looks no further, and its code is to pass. */
    private static final int CLAUSE_WINDOW = 5;

    private final Target target;
    private final PendingResults pending;
    private final @Nullable MatrixHazards matrix;
    private final @Nullable LateForwardingHazards forwarding;

    /** Each of these holds the clock just after the event. */
    private final long[] scalarWrittenByValu = new long[Registers.SCALARS];

    private final long[] vectorWrittenByValu;
    private final long[] storedWide;
    private final long[] hardwareRegisterSet = new long[HARDWARE_REGISTER_IDS];
    private long m0WrittenBySalu;
    private long clock = LONG_AGO;

    private final ArrayDeque<Footprint> clause = new ArrayDeque<>();
    private @Nullable Footprint previous;
    private boolean vcczIsStale;

    WaitStateHazards(Wave wave, PendingResults pending) {
        target = wave.target();
        this.pending = pending;
        vectorWrittenByValu = new long[wave.vectorLimit()];
        storedWide = new long[wave.vectorLimit()];
        matrix = target.has(Feature.AGPRS) ? new MatrixHazards(target) : null;
        forwarding = target.has(Feature.HAZARD_VALU_FORWARDING) ? new LateForwardingHazards() : null;
    }

    void issue(Footprint instruction) {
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

    private void checkValu(Footprint instruction) {
        switch (instruction.opcode) {
            case V_READLANE_B32, V_WRITELANE_B32 -> {
                if (instruction.instruction.operand(2) instanceof Register select
                        && select.file() != RegisterFile.SCC) {
                    afterValuWrite(Registers.scalarIndex(select), 4, "its use as a lane select");
                }
            }
            case V_DIV_FMAS_F32, V_DIV_FMAS_F64 -> afterValuWrite(Registers.VCC, 4, "v_div_fmas");
            default -> {}
        }
        if (instruction.isDpp) {
            afterValuWrite(Registers.EXEC, 5, "a DPP instruction");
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

    /** Image stores, and buffer stores with an offset in an SGPR, read their data in time. */
    private static @Nullable Register wideStoreData(Footprint store) {
        boolean isSafe = store.unit == Unit.IMAGE || store.instruction.operand(Slot.SCALAR_OFFSET) instanceof Register;
        return !isSafe && store.instruction.operand(Slot.DATA) instanceof Register data && data.dwords() > 2
                ? data
                : null;
    }

    private void checkMemory(Footprint instruction) {
        // LLVM keeps this rule only from gfx8 on, and its code is to pass.
        if (instruction.unit.isVectorMemory() && target.gpu().generation() != Generation.GFX7) {
            for (int register : instruction.scalarReads) {
                afterValuWrite(register, 5, "its use by a memory instruction");
            }
        }
        if (instruction.unit != Unit.LDS && target.xnack().mayBeOn()) {
            checkClause(instruction);
        }
    }

    /** After a page fault a run of scalar or vector loads is replayed, so none may overwrite an input of the run. */
    private void checkClause(Footprint instruction) {
        boolean isScalar = instruction.unit == Unit.SMEM;
        if (previous == null || !(isScalar ? previous.unit == Unit.SMEM : previous.unit.isVectorMemory())) {
            clause.clear();
        }
        boolean followsLoad = false;
        boolean conflicts = false;
        for (Footprint earlier : clause) {
            followsLoad |= earlier.scalarWrites.length + earlier.vectorWrites.length > 0;
            conflicts |= overwrites(instruction, earlier) || overwrites(earlier, instruction);
        }
        if (followsLoad && conflicts) {
            throw new Fault(Fault.Kind.HAZARD, "hazard: a clause overwrites an input, and XNACK may replay it");
        }
        if (clause.size() == CLAUSE_WINDOW) {
            clause.removeFirst();
        }
        clause.addLast(instruction);
    }

    private static boolean overwrites(Footprint writer, Footprint reader) {
        boolean isScalar = writer.unit == Unit.SMEM;
        for (int register : isScalar ? writer.scalarWrites : writer.vectorWrites) {
            if (Arrays.binarySearch(isScalar ? reader.scalarReads : reader.vectorReads, register) >= 0) {
                return true;
            }
        }
        return false;
    }

    private void checkScalar(Footprint instruction) {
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
                if (instruction.opcode.is(Flag.MESSAGE) && target.has(Feature.HAZARD_M0_TO_MESSAGE)) {
                    require(clock - m0WrittenBySalu, 1, "a write of m0 and a message");
                } else if (instruction.wasRelative && target.has(Feature.HAZARD_M0_TO_MOVREL)) {
                    require(clock - m0WrittenBySalu, 1, "a write of m0 and s_movrel");
                }
            }
        }
    }

    private static int hardwareRegister(Footprint instruction) {
        int position = instruction.opcode == GpuOpcode.S_GETREG_B32 ? 1 : 0;
        return (int) ((Immediate) instruction.instruction.operand(position)).bits() & (HARDWARE_REGISTER_IDS - 1);
    }

    private void record(Footprint instruction) {
        previous = instruction;
        if (instruction.unit == Unit.VALU) {
            for (int register : instruction.scalarWrites) {
                scalarWrittenByValu[register] = clock;
            }
            for (int register : instruction.vectorWrites) {
                vectorWrittenByValu[register] = clock;
            }
        } else if (instruction.unit.isVectorMemory()) {
            if (wideStoreData(instruction) instanceof Register data) {
                int first = Registers.vectorIndex(data);
                Arrays.fill(storedWide, first, first + data.dwords(), clock);
            }
        } else if (instruction.opcode == GpuOpcode.S_SETREG_B32 || instruction.opcode == GpuOpcode.S_SETREG_IMM32_B32) {
            hardwareRegisterSet[hardwareRegister(instruction)] = clock;
        } else if (instruction.scalarWrites.length == 1 && instruction.scalarWrites[0] == Registers.M0) {
            m0WrittenBySalu = clock;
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
                    "a VALU write of " + Registers.scalarName(register) + " and " + use);
        }
    }

    static void require(long elapsed, int states, String between) {
        if (elapsed < states) {
            throw new Fault(
                    Fault.Kind.HAZARD, "hazard: " + elapsed + " of " + states + " wait states between " + between);
        }
    }
}
