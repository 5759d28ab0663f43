package dev.wavesmith.amdgpu.emulator.rules;

import dev.wavesmith.amdgpu.emulator.state.WaveRegisters;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.LatencyClass;
import dev.wavesmith.amdgpu.isa.Register;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.Unit;
import java.util.Objects;

/**
 * The cycles that a wave would take with a SIMD to itself. It issues in order, an ALU instruction stalls until its sources
 * are ready, and a wait stalls until enough memory operations have returned. Products and accesses also wait for their pipes.
 * The compiler has its own account of these times.
 */
public final class Timeline {
    private static final int TAKEN_BRANCH_CYCLES = 16;

    /** A SIMD of 16 lanes takes this long over a wave, and the whole wave issues at that pace. */
    private static final int NARROW_SIMD_CYCLES = 4;

    private static final int HISTORY = 64;

    private final Target target;
    private final boolean isWide;
    private final long[] scalarReady = new long[WaveRegisters.SCALARS];
    private final long[] vectorReady = new long[WaveRegisters.VECTORS];
    private final Returns loads = new Returns();
    private final Returns samples;
    private final Returns stores;
    private final Returns local = new Returns();
    private long scalarsReturn;

    // When each pipe can take its next instruction. RDNA has no matrix unit: its products hold the vector ALU.
    private long matrixUnitFree;
    private long ldsFree;
    private long cacheFree;

    private long clock;
    private long busy;

    /** When the latest operations of one counter return. */
    private static final class Returns {
        private final long[] times = new long[HISTORY];
        private int next;

        void add(long time) {
            times[next] = time;
            next = (next + 1) % HISTORY;
        }

        long whenAtMost(int outstanding) {
            return outstanding >= HISTORY ? 0 : times[Math.floorMod(next - 1 - outstanding, HISTORY)];
        }
    }

    public Timeline(Target target) {
        this.target = target;
        isWide = target.has(Feature.WAVE32);
        samples = Wait.splitsCounters(target.gpu()) ? new Returns() : loads;
        stores = target.has(Feature.STORE_COUNTER) ? new Returns() : loads;
    }

    public long cycles() {
        return clock;
    }

    /** The cycles in which the wave issued, which other waves could not have filled. */
    public long busyCycles() {
        return busy;
    }

    public void issue(AccessedRegisters instruction, boolean isTakenBranch) {
        for (int register : instruction.scalarReads) {
            clock = Math.max(clock, scalarReady[register]);
        }
        for (int register : instruction.vectorReads) {
            clock = Math.max(clock, vectorReady[register]);
        }
        Wait wait = instruction.wait;
        if (wait != null) {
            clock = Math.max(clock, Math.max(loads.whenAtMost(wait.loads()), samples.whenAtMost(wait.samples())));
            clock = Math.max(clock, Math.max(stores.whenAtMost(wait.stores()), local.whenAtMost(wait.local())));
            clock = Math.max(clock, wait.scalars() == 0 ? scalarsReturn : 0);
        }
        int cycles = issueCycles(instruction);
        int held = awaitPipe(instruction);
        complete(instruction, clock + Math.max(cycles, held) + delay(instruction.opcode.latencyClass()));
        busy += cycles;
        clock += cycles + (isTakenBranch ? TAKEN_BRANCH_CYCLES : 0);
    }

    /** Waits until the instruction's pipe is free, and returns the cycles for which it then holds it. */
    private int awaitPipe(AccessedRegisters instruction) {
        int cycles = 0;
        if (instruction.opcode.is(Flag.MATRIX) && !isWide) {
            clock = Math.max(clock, matrixUnitFree);
            cycles = productCycles(instruction);
            matrixUnitFree = clock + cycles;
        } else if (instruction.unit == Unit.LDS) {
            clock = Math.max(clock, ldsFree);
            cycles = transferCycles(instruction);
            ldsFree = clock + cycles;
        } else if (instruction.unit.isVectorMemory()) {
            clock = Math.max(clock, cacheFree);
            cycles = transferCycles(instruction);
            cacheFree = clock + cycles;
        }
        return cycles;
    }

    /** An MFMA takes four cycles a pass, twice as many with a choice of formats and one of eight bits. */
    private int productCycles(AccessedRegisters product) {
        int passes =
                Objects.requireNonNull(product.opcode.variant(target.gpu())).passes();
        boolean hasBytes = product.opcode.is(Flag.FACTOR_FORMATS)
                && (product.instruction.get(Field.CBSZ) < 2 || product.instruction.get(Field.BLGP) < 2);
        return NARROW_SIMD_CYCLES * passes * (hasBytes ? 2 : 1);
    }

    /** From the guides' rates for a compute unit: RDNA 4 doubles them for halves, and again for narrower types. */
    private int wmmaCycles(AccessedRegisters product) {
        String name = product.opcode.name();
        if (!target.has(Feature.SPLIT_MATRIX_FACTORS)) {
            return name.contains("IU4") ? 16 : 32;
        }
        return name.contains("IU") || name.contains("8_") ? 8 : 16;
    }

    private int transferCycles(AccessedRegisters access) {
        int stored = access.instruction.operand(Slot.DATA) instanceof Register data ? data.dwords() : 0;
        return (access.vectorWrites.length + stored) * (isWide ? 1 : NARROW_SIMD_CYCLES);
    }

    private int issueCycles(AccessedRegisters instruction) {
        if (instruction.opcode == GpuOpcode.S_DELAY_ALU) {
            return 0;
        }
        if (instruction.opcode.is(Flag.MATRIX)) {
            return isWide ? wmmaCycles(instruction) : NARROW_SIMD_CYCLES;
        }
        int slots = switch (instruction.opcode.latencyClass()) {
            case VALU_64 -> 2;
            case VALU_QUARTER_RATE, TRANSCENDENTAL -> 4;
            case DOUBLE, DOUBLE_TRANSCENDENTAL -> 16;
            default -> instruction.opcode == GpuOpcode.S_NOP ? instruction.immediate() + 1 : 1;
        };
        boolean takesTwoPasses = instruction.unit == Unit.VALU && !target.isWave32();
        return slots * (!isWide ? NARROW_SIMD_CYCLES : takesTwoPasses ? 2 : 1);
    }

    /** The cycles from the end of an instruction's issue to its result. */
    private int delay(LatencyClass kind) {
        return switch (kind) {
            case FREE, BRANCH, EXPORT -> 0;
            case SALU -> isWide ? 1 : 0;
            case VALU, VALU_64, VALU_QUARTER_RATE -> isWide ? 4 : 0;
            case TRANSCENDENTAL, DOUBLE, DOUBLE_TRANSCENDENTAL, MATRIX -> isWide ? 6 : 0;
            case SCALAR_MEMORY -> 20;
            case LDS -> isWide ? 40 : 64;
            case VECTOR_MEMORY -> 320;
        };
    }

    private void complete(AccessedRegisters instruction, long time) {
        switch (instruction.unit) {
            case SMEM -> scalarsReturn = time;
            case LDS -> local.add(time);
            case FLAT, GLOBAL, SCRATCH, BUFFER, IMAGE -> {
                Returns results = instruction.opcode.is(Flag.SAMPLES) ? samples : loads;
                (instruction.vectorWrites.length == 0 ? stores : results).add(time);
            }
            default -> {
                for (int register : instruction.scalarWrites) {
                    scalarReady[register] = time;
                }
                for (int register : instruction.vectorWrites) {
                    vectorReady[register] = time;
                }
            }
        }
    }
}
