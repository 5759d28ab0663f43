package dev.wavesmith.amdgpu.emulator.state;

import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.run.device.Extent;
import dev.wavesmith.run.hsa.Dispatch;
import dev.wavesmith.run.memory.Allocation;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The registers and memories of one wave. Whatever the launch does not set starts as garbage that is easy to spot. */
public final class Wave {
    /** Whether a wave can take a step. */
    public enum Status {
        RUNNING,
        AT_BARRIER,
        ENDED
    }

    private static final int VECTOR_GARBAGE = 0x1000;

    private final Target target;
    private final WorkGroup group;
    private final LocalTransfers.Progress transferProgress = new LocalTransfers.Progress();
    private final int number;
    private final int vgprCount;
    private final long allLanes;
    private final int[] scalars = new int[WaveRegisters.SCALARS];
    private final int[] @Nullable [] vectors = new int[WaveRegisters.VECTORS][];
    private final Scratch scratch;
    private final LaneBuffers buffers;
    private boolean scc = true;
    private Mode mode = new Mode(0);
    private long address;
    private Status status = Status.RUNNING;
    private long laneFilter = -1;
    private int indexedOperands;
    private boolean flatReachedLocal;
    private boolean flatReachedOther;

    public Wave(Target target, WorkGroup group, int number, int vgprCount, int privateSize) {
        this.target = target;
        this.group = group;
        this.number = number;
        this.vgprCount = vgprCount;
        allLanes = -1L >>> (Long.SIZE - target.waveSize());
        scratch = new Scratch(number, target.waveSize(), privateSize);
        buffers = new LaneBuffers(target.waveSize());
        for (int index = 0; index < WaveRegisters.M0; index++) {
            scalars[index] = WaveRegisters.GARBAGE | index;
        }
        scalars[WaveRegisters.M0] = WaveRegisters.GARBAGE; // As a limit on local memory, this allows nothing.
        scalars[WaveRegisters.FLAT_SCRATCH] = WaveRegisters.GARBAGE;
    }

    public Target target() {
        return target;
    }

    /** The id of the wave's work-group. */
    public Extent group() {
        return group.id();
    }

    /** The wave's number within its work-group. */
    public int number() {
        return number;
    }

    public int size() {
        return target.waveSize();
    }

    public Dispatch dispatch() {
        return group.dispatch();
    }

    public GroupBarrier groupBarrier() {
        return group.barrier();
    }

    public LocalTransfers localTransfers() {
        return group.transfers();
    }

    public LocalTransfers.Progress transferProgress() {
        return transferProgress;
    }

    public Allocation local() {
        return group.local();
    }

    public Scratch scratch() {
        return scratch;
    }

    public LaneBuffers buffers() {
        return buffers;
    }

    /** The address in the code object of the next instruction. */
    public long address() {
        return address;
    }

    public void jumpTo(long next) {
        address = next;
    }

    /** What to add to an address in the code object to get the program counter. */
    public long codeBase() {
        return group.codeBase();
    }

    public Status status() {
        return status;
    }

    public void setStatus(Status status) {
        this.status = status;
    }

    /** An SGPR, or one of the special {@link WaveRegisters}. */
    public int scalar(int index) {
        return scalars[index];
    }

    public void setScalar(int index, int value) {
        scalars[index] = value;
    }

    public long scalarPair(int index) {
        return Integer.toUnsignedLong(scalars[index]) | (long) scalars[index + 1] << Integer.SIZE;
    }

    public void setScalarPair(int index, long value) {
        scalars[index] = (int) value;
        scalars[index + 1] = (int) (value >>> Integer.SIZE);
    }

    /** All scalar registers, for reading descriptors in place. */
    public int[] scalars() {
        return scalars;
    }

    /** The lanes of a VGPR, to read or write. */
    public int[] vector(int index) {
        int[] lanes = vectors[index];
        return lanes != null ? lanes : firstUse(index);
    }

    private int[] firstUse(int index) {
        int[] lanes = new int[size()];
        Arrays.fill(lanes, WaveRegisters.GARBAGE | VECTOR_GARBAGE | index);
        vectors[index] = lanes;
        return lanes;
    }

    public int vgprCount() {
        return vgprCount;
    }

    /** One more than the highest number of a VGPR or an AGPR that the wave may use. */
    public int vectorLimit() {
        return target.has(Feature.AGPRS) ? WaveRegisters.VECTORS : vgprCount;
    }

    public boolean scc() {
        return scc;
    }

    public void setScc(boolean value) {
        scc = value;
    }

    public Mode mode() {
        return mode;
    }

    public void setMode(Mode mode) {
        this.mode = mode;
    }

    public long exec() {
        return scalarPair(WaveRegisters.EXEC) & allLanes;
    }

    public long vcc() {
        return scalarPair(WaveRegisters.VCC) & allLanes;
    }

    /** The lanes that the current vector instruction writes: EXEC, less those that DPP disables. */
    public long enabledLanes() {
        return exec() & laneFilter;
    }

    public void setLaneFilter(long lanes) {
        laneFilter = lanes;
    }

    /** One more than the highest active lane. Arithmetic runs on all lanes below it, and only its write is masked. */
    public int laneLimit() {
        return Long.SIZE - Long.numberOfLeadingZeros(exec());
    }

    /** The operands that {@code s_set_gpr_idx_on} makes relative: bits 0 to 2 for sources, bit 3 for the result. */
    public int indexedOperands() {
        return indexedOperands;
    }

    public void setIndexedOperands(int operands) {
        indexedOperands = operands;
    }

    /** Notes where the lanes of a flat access went, which decides the counters that its result needs. */
    public void setFlatReached(boolean local, boolean other) {
        flatReachedLocal = local;
        flatReachedOther = other;
    }

    public boolean flatReachedLocal() {
        return flatReachedLocal;
    }

    public boolean flatReachedOther() {
        return flatReachedOther;
    }
}
