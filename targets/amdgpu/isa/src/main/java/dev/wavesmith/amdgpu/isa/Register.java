package dev.wavesmith.amdgpu.isa;

/** {@code dwords} consecutive registers of one file, starting at {@code index}. */
public record Register(RegisterFile file, int index, int dwords) implements GpuOperand {
    public static final Register VCC = new Register(RegisterFile.VCC, 0, 2);
    public static final Register VCC_LO = new Register(RegisterFile.VCC, 0, 1);
    public static final Register VCC_HI = new Register(RegisterFile.VCC, 1, 1);
    public static final Register EXEC = new Register(RegisterFile.EXEC, 0, 2);
    public static final Register EXEC_LO = new Register(RegisterFile.EXEC, 0, 1);
    public static final Register EXEC_HI = new Register(RegisterFile.EXEC, 1, 1);
    public static final Register FLAT_SCRATCH = new Register(RegisterFile.FLAT_SCRATCH, 0, 2);
    public static final Register FLAT_SCRATCH_LO = new Register(RegisterFile.FLAT_SCRATCH, 0, 1);
    public static final Register FLAT_SCRATCH_HI = new Register(RegisterFile.FLAT_SCRATCH, 1, 1);
    public static final Register M0 = new Register(RegisterFile.M0, 0, 1);
    public static final Register NULL = new Register(RegisterFile.NULL, 0, 1);
    public static final Register SCC = new Register(RegisterFile.SCC, 0, 1);

    public static Register sgpr(int index) {
        return sgpr(index, 1);
    }

    public static Register sgpr(int index, int dwords) {
        return new Register(RegisterFile.SGPR, index, dwords);
    }

    public static Register vgpr(int index) {
        return vgpr(index, 1);
    }

    public static Register vgpr(int index, int dwords) {
        return new Register(RegisterFile.VGPR, index, dwords);
    }

    public boolean isVector() {
        return file == RegisterFile.VGPR || file == RegisterFile.AGPR;
    }

    /** The index after the last register. */
    public int end() {
        return index + dwords;
    }

    /** The {@code count} registers that start {@code offset} dwords in. */
    public Register part(int offset, int count) {
        return new Register(file, index + offset, count);
    }

    public boolean overlaps(Register other) {
        return file == other.file && index < other.end() && other.index < end();
    }

    // Written out because the generated methods are linked at first use, which slows start-up.
    @Override
    public boolean equals(Object other) {
        return other instanceof Register that && file == that.file && index == that.index && dwords == that.dwords;
    }

    @Override
    @SuppressWarnings("EnumOrdinal")
    public int hashCode() {
        return file.ordinal() << 16 | index << 6 | dwords;
    }
}
