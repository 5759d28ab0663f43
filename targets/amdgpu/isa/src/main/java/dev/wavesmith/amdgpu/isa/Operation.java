package dev.wavesmith.amdgpu.isa;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the instruction table says about a {@link GpuOpcode}. The enum is generated and holds only names; its methods
 * are here.
 *
 * <p>An opcode is one operation, whatever the generation or encoding, and always has the same operands: results first,
 * then sources in the order of assembly, then any tied source that assembly leaves out.
 */
@SuppressWarnings("EnumOrdinal")
public sealed interface Operation permits GpuOpcode {
    /** Static, since the quick compiler makes slow calls of those between the instance methods of an interface. */
    private static OpcodeTable.Row row(Operation opcode) {
        return ((GpuOpcode) opcode).row();
    }

    /** The opcodes, of any GPU, whose rows list an intrinsic. Its name has neither {@code llvm.} nor mangled types. */
    static List<GpuOpcode> implementing(String intrinsic) {
        return OpcodeTable.implementing(intrinsic);
    }

    default Unit unit() {
        return row(this).unit;
    }

    default LatencyClass latencyClass() {
        return row(this).latencyClass;
    }

    /** The {@linkplain Flag#bit bits} of its flags. */
    default long flags() {
        return row(this).flags;
    }

    default boolean is(Flag flag) {
        return row(this).is(flag);
    }

    default List<OperandSpec> operands() {
        return row(this).operands;
    }

    default OperandSpec operand(int index) {
        return row(this).specs[index];
    }

    default int operandCount() {
        return row(this).specs.length;
    }

    /** How many of the operands, from the first, are results. */
    default int resultCount() {
        return row(this).resultCount;
    }

    /** The position of the operand in {@code slot}, or -1. */
    default int operandIndex(Slot slot) {
        return row(this).positions[slot.ordinal()];
    }

    /** The position of the source that shares the first result's register, or -1. */
    default int tiedOperand() {
        return row(this).tiedOperand;
    }

    /**
     * The opcode that gives the same result once the first two sources change places: this one if it is commutable,
     * {@code V_CMP_GT_F32} for {@code V_CMP_LT_F32}, or null. A target may lack the twin.
     */
    default @Nullable GpuOpcode swapped() {
        return OpcodeTable.swapped((GpuOpcode) this);
    }

    /** Whether it reads SCC, EXEC, VCC, M0 or MODE without an operand that says so. */
    default boolean readsImplicitly(RegisterFile file, Target target) {
        OpcodeTable.Row row = row(this);
        return switch (file) {
            case SCC -> row.is(Flag.READS_SCC);
            case EXEC -> row.is(Flag.READS_EXEC);
            case VCC -> row.is(Flag.READS_VCC);
            case MODE -> row.is(Flag.READS_MODE);
            case M0 ->
                row.is(Flag.READS_M0) || (row.unit == Unit.LDS && accessesMemory() && target.has(Feature.LDS_NEEDS_M0));
            default -> false;
        };
    }

    /** Whether it writes SCC, EXEC, VCC, M0 or MODE without an operand that says so. */
    default boolean writesImplicitly(RegisterFile file) {
        return switch (file) {
            case SCC -> is(Flag.WRITES_SCC);
            case EXEC -> is(Flag.WRITES_EXEC);
            case VCC -> is(Flag.WRITES_VCC);
            case MODE -> is(Flag.WRITES_MODE);
            case M0 -> is(Flag.WRITES_M0);
            default -> false;
        };
    }

    default boolean accessesMemory() {
        return (row(this).flags & (Flag.MAY_LOAD.bit() | Flag.MAY_STORE.bit())) != 0;
    }

    /**
     * Whether issuing it raises a counter.
     *
     * @param hasResult whether this instance writes a register, which an atomic need not
     */
    default boolean counts(WaitCounter counter, Target target, boolean hasResult) {
        Unit unit = unit();
        boolean countsAsStore = is(Flag.MAY_STORE) && !hasResult && target.has(Feature.STORE_COUNTER);
        return switch (counter) {
            case VM -> unit.isVectorMemory() && accessesMemory() && !countsAsStore;
            case VS -> unit.isVectorMemory() && countsAsStore;
            case LGKM -> unit == Unit.SMEM || unit == Unit.LDS || unit == Unit.FLAT || is(Flag.MESSAGE);
            case EXP -> unit == Unit.EXPORT || unit == Unit.LDS_DIRECT;
        };
    }

    default boolean existsOn(Target target) {
        return row(this).variant(target.gpu()) != null;
    }

    default boolean existsOn(Gpu gpu) {
        return row(this).variant(gpu) != null;
    }

    default boolean hasEncoding(Encoding encoding, Target target) {
        Variant variant = row(this).variant(target.gpu());
        return variant != null && variant.has(encoding, target);
    }

    /** The encoding that takes most operands and modifiers: E64 if there is one and it has operands, else E32, else the plain one. */
    default Encoding generalEncoding(Target target) {
        OpcodeTable.Row row = row(this);
        Variant variant = row.variant(target.gpu());
        if (variant != null && variant.has(Encoding.E64) && row.specs.length > 0) {
            return Encoding.E64;
        }
        return variant != null && variant.has(Encoding.E32) ? Encoding.E32 : Encoding.PLAIN;
    }

    /** Its number, spelling and encodings on a GPU, or null if the GPU lacks it. */
    default @Nullable Variant variant(Gpu gpu) {
        return row(this).variant(gpu);
    }
}
