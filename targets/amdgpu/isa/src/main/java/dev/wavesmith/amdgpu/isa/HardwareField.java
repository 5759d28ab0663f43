package dev.wavesmith.amdgpu.isa;

/** A run of bits in a hardware register, as {@code s_getreg_b32} and {@code s_setreg_b32} name it. */
public record HardwareField(int register, int firstBit, int width) {
    private static final int MODE = 1;
    private static final int TRAP_STATUS = 3;
    private static final int SCRATCH_LOW = 20;
    private static final int SCRATCH_HIGH = 21;
    private static final int CYCLES = 29;
    private static final int MORE_CYCLES = 30;

    public static final HardwareField ROUNDING = new HardwareField(MODE, 0, 4);

    /** Of half and double precision. */
    public static final HardwareField OTHER_ROUNDING = new HardwareField(MODE, 2, 2);

    public static final HardwareField SINGLE_DENORMALS = new HardwareField(MODE, 4, 2);

    /** What {@code llvm.get.fpenv} has of the mode. */
    public static final HardwareField ENVIRONMENT_MODE = new HardwareField(MODE, 0, 23);

    public static final HardwareField FLOAT_MODE = new HardwareField(MODE, 0, 24);
    public static final HardwareField EXCEPTION_FLAGS = new HardwareField(TRAP_STATUS, 0, 5);

    /** Set when a context switch has spoilt a synchronization. */
    public static final HardwareField MEMORY_VIOLATION = new HardwareField(TRAP_STATUS, 8, 1);

    // With Feature.FLAT_SCRATCH_IN_HARDWARE_REGISTER.
    public static final HardwareField FLAT_SCRATCH_LOW = new HardwareField(SCRATCH_LOW, 0, Integer.SIZE);
    public static final HardwareField FLAT_SCRATCH_HIGH = new HardwareField(SCRATCH_HIGH, 0, Integer.SIZE);

    /** The whole counter, without {@link Feature#WIDE_CYCLE_COUNTER}. */
    public static final HardwareField NARROW_CYCLES = new HardwareField(CYCLES, 0, 20);

    public static final HardwareField CYCLES_LOW = new HardwareField(CYCLES, 0, Integer.SIZE);
    public static final HardwareField CYCLES_HIGH = new HardwareField(MORE_CYCLES, 0, Integer.SIZE);

    public static HardwareField ofOperand(int bits) {
        return new HardwareField(bits & 0x3f, bits >> 6 & 0x1f, (bits >> 11 & 0x1f) + 1);
    }

    public int operand() {
        return register | firstBit << 6 | (width - 1) << 11;
    }
}
