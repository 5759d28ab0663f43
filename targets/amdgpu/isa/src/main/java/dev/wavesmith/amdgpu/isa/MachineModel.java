package dev.wavesmith.amdgpu.isa;

/**
 * How long instructions take, for those who order them and hint at their delays. No result depends on it.
 *
 * <p>Time is counted in <em>slots</em>, the turns in which one wave may issue: every cycle on a SIMD of 32 lanes, and every
 * fourth on one of 16. The ALUs' figures are from the ISA guides. Those of memory are for an access that hits the
 * nearest cache while nothing else competes, so they are the least that code should cover.
 */
public final class MachineModel {
    /** What an instruction keeps busy after its slot, so that the next one of its kind has to wait. */
    public enum Pipe {
        NONE,
        MATRIX,
        LDS,
        VECTOR_MEMORY
    }

    /** The columns of {@link #latencies}. */
    private static final int GCN = 0;

    private static final int RDNA = 1;
    private static final int RDNA3 = 2;

    private static final int NARROW_SIMD_CYCLES = 4;

    /** From the last pass of a WMMA to its result. */
    private static final int WMMA_DRAIN = 6;

    /** A WMMA takes four cycles for each dword of its first factor. */
    private static final int WMMA_SLOTS_PER_DWORD = 4;

    private static final int LONGEST_WMMA = 32;

    private final Target target;
    private final int column;

    public MachineModel(Target target) {
        this.target = target;
        column = !target.has(Feature.WAVE32) ? GCN : target.has(Feature.DELAY_ALU) ? RDNA3 : RDNA;
    }

    public int cyclesPerSlot() {
        return column == GCN ? NARROW_SIMD_CYCLES : 1;
    }

    /** The slots from the issue of an instruction to that of one which uses its result. */
    public int latency(GpuOpcode opcode, Fields fields) {
        if (!opcode.is(Flag.MATRIX)) {
            return latency(opcode.latencyClass());
        }
        return hasMatrixUnit()
                ? MatrixTiming.of(opcode, fields, target).toVectorAlu() + 1
                : matrixSlots(opcode, fields) + WMMA_DRAIN;
    }

    /** The same for any but a matrix product. */
    public int latency(LatencyClass kind) {
        return switch (kind) {
            case FREE -> 0;
            case SALU, BRANCH -> latencies(1, 2, 2);
            case VALU -> latencies(1, 5, 5);
            case VALU_64 -> latencies(2, 6, 6);
            case VALU_QUARTER_RATE -> latencies(4, 8, 8);
            case TRANSCENDENTAL -> latencies(4, 10, 10);
            case DOUBLE, DOUBLE_TRANSCENDENTAL, MATRIX -> latencies(8, 22, 38);
            case SCALAR_MEMORY, EXPORT -> latencies(5, 20, 20);
            case LDS -> latencies(16, 40, 40);
            case VECTOR_MEMORY -> latencies(80, 320, 320);
        };
    }

    private int latencies(int gcn, int rdna, int rdna3) {
        return column == GCN ? gcn : column == RDNA ? rdna : rdna3;
    }

    /** The slots until the next instruction can issue. Only RDNA starts one while a slow one is still running. */
    public int issueSlots(GpuOpcode opcode) {
        if (opcode.unit() != Unit.VALU || opcode.is(Flag.MATRIX)) {
            return 1;
        }
        return column == GCN ? latency(opcode.latencyClass()) : target.laneMaskDwords();
    }

    /** Whether products run beside the vector ALU, as on CDNA. A WMMA runs on it. */
    public boolean hasMatrixUnit() {
        return target.has(Feature.AGPRS);
    }

    public static Pipe pipe(GpuOpcode opcode) {
        if (opcode.is(Flag.MATRIX)) {
            return Pipe.MATRIX;
        } else if (opcode.unit() == Unit.LDS) {
            return Pipe.LDS;
        }
        return opcode.unit().isVectorMemory() ? Pipe.VECTOR_MEMORY : Pipe.NONE;
    }

    /** The slots for which a product keeps its pipe busy: one for each pass of an MFMA. */
    public int matrixSlots(GpuOpcode product, Fields fields) {
        if (hasMatrixUnit()) {
            return MatrixTiming.of(product, fields, target).passes();
        }
        OperandSpec factor = product.operand(product.operandIndex(Slot.SRC0));
        int slots = WMMA_SLOTS_PER_DWORD * factor.dwords(target);
        // Before its factors were split among the lanes, RDNA multiplied bytes no faster than halves.
        boolean isSlow = factor.type() == ValueType.B32 && !target.has(Feature.SPLIT_MATRIX_FACTORS);
        return isSlow ? Math.min(2 * slots, LONGEST_WMMA) : slots;
    }

    /**
     * The slots for which an access keeps its pipe busy. LDS and the vector cache each move a dword for every lane of a
     * wave in about a slot, when the SIMDs that share them are all at work.
     */
    public int memorySlots(int dwordsPerLane) {
        return Math.max(dwordsPerLane, 1);
    }

    /** The slots from a VALU write to a product that reads it. CDNA has no forwarding there. */
    public int toMatrixUnit() {
        return hasMatrixUnit() ? 3 : latency(LatencyClass.VALU);
    }

    /** The slots from a write of M0 to its use, which on some GPUs needs a wait state. */
    public int toUseOfM0() {
        return target.has(Feature.HAZARD_M0_TO_MOVREL) ? 2 : latency(LatencyClass.SALU);
    }

    /** The slots from a VALU write of an SGPR to a VALU read of it. A carry goes straight to the next instruction. */
    public int maskToVectorAlu(boolean isCarry) {
        if (target.has(Feature.HAZARD_VALU_FORWARDING)) {
            return 3;
        }
        return isCarry ? 1 : latency(LatencyClass.VALU);
    }
}
