package dev.wavesmith.amdgpu.isa;

/**
 * An opcode as one generation has it.
 *
 * @param number the opcode's number in its format
 * @param mnemonic its spelling, without a suffix for the encoding
 * @param encodings the {@linkplain Encoding#bit bits} of its encodings
 * @param dualNumber its number in a VOPD pair, or -1
 * @param takesOpSel whether {@link Field#OP_SEL} applies
 * @param passes how long CDNA's matrix unit runs it, or 0; see {@link MatrixTiming}
 */
public record Variant(
        Format format, int number, String mnemonic, int encodings, int dualNumber, boolean takesOpSel, int passes) {
    private static final int FIRST_HALF_NUMBERS = 16;

    public boolean has(Encoding encoding) {
        return (encodings & encoding.bit()) != 0;
    }

    /** Pairs exist only in waves of 32 lanes. */
    public boolean has(Encoding encoding, Target target) {
        return (encodings & encoding.bit()) != 0 && (encoding != Encoding.DUAL || target.isWave32());
    }

    /** Whether it can be the first half of a VOPD pair; every opcode with {@link Encoding#DUAL} can be the second. */
    public boolean canLeadDual() {
        return dualNumber >= 0 && dualNumber < FIRST_HALF_NUMBERS;
    }
}
