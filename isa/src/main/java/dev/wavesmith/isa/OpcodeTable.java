package dev.wavesmith.isa;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Reads the generated {@code OpcodeData}. A row becomes objects only when it is first asked for, so that start-up pays
 * for the few opcodes that a program uses. Those objects are immutable, so threads may race to make them.
 */
@SuppressWarnings("EnumOrdinal")
final class OpcodeTable {
    record Traits(Unit unit, LatencyClass latencyClass, long flags) {}

    record Form(
            Format format,
            int encodings,
            int dualNumber,
            boolean takesOpSel,
            @Nullable Feature needs) {}

    /** An operand list, with the answers that passes ask of it all the time. */
    static final class Signature {
        private final List<OperandSpec> operands;
        private final byte[] positions = new byte[SLOT_COUNT];
        private final int resultCount;
        private final int tiedOperand;

        private Signature(OperandSpec[] specs) {
            int results = 0;
            int tied = -1;
            Arrays.fill(positions, (byte) -1);
            for (int i = 0; i < specs.length; i++) {
                positions[specs[i].slot().ordinal()] = (byte) i;
                results += specs[i].isResult() ? 1 : 0;
                tied = specs[i].isTied() ? i : tied;
            }
            operands = List.of(specs);
            resultCount = results;
            tiedOperand = tied;
        }

        List<OperandSpec> operands() {
            return operands;
        }

        int resultCount() {
            return resultCount;
        }

        int tiedOperand() {
            return tiedOperand;
        }

        int indexOf(Slot slot) {
            return positions[slot.ordinal()];
        }
    }

    /** Characters that a row takes in the facts, and in each generation's column. */
    private static final int STRIDE = 3;

    private static final int SLOT_COUNT = Slot.values().length;
    private static final GpuOpcode[] OPCODES = GpuOpcode.values();
    private static final char[] FACTS = OpcodeData.FACTS.toCharArray();
    private static final @Nullable Signature[] SIGNATURES = new Signature[OpcodeData.SIGNATURES.length()];
    private static final @Nullable Variant[] VARIANTS = new Variant[Generation.values().length * OPCODES.length];

    private OpcodeTable() {}

    static Traits traits(Operation opcode) {
        return OpcodeData.TRAITS[FACTS[opcode.ordinal() * STRIDE]];
    }

    static Signature signature(Operation opcode) {
        int offset = FACTS[opcode.ordinal() * STRIDE + 1];
        Signature signature = SIGNATURES[offset];
        if (signature == null) {
            OperandSpec[] specs = new OperandSpec[OpcodeData.SIGNATURES.charAt(offset)];
            for (int i = 0; i < specs.length; i++) {
                specs[i] = OpcodeData.OPERANDS[OpcodeData.SIGNATURES.charAt(offset + 1 + i)];
            }
            signature = new Signature(specs);
            SIGNATURES[offset] = signature;
        }
        return signature;
    }

    static @Nullable GpuOpcode swapped(Operation opcode) {
        int twin = FACTS[opcode.ordinal() * STRIDE + 2];
        return twin == 0 ? null : OPCODES[twin - 1];
    }

    static @Nullable Variant variant(Operation opcode, Gpu gpu) {
        int row = opcode.ordinal();
        String column = OpcodeData.column(gpu.generation());
        int formNumber = column.charAt(row * STRIDE);
        if (formNumber == 0) {
            return null;
        }
        Form form = OpcodeData.FORMS[formNumber - 1];
        if (form.needs() != null && !gpu.has(form.needs())) {
            return null;
        }
        int index = gpu.generation().ordinal() * OPCODES.length + row;
        Variant variant = VARIANTS[index];
        if (variant == null) {
            int number = column.charAt(row * STRIDE + 1);
            String mnemonic = mnemonic(OPCODES[row], column.charAt(row * STRIDE + 2));
            variant = new Variant(
                    form.format(), number, mnemonic, form.encodings(), form.dualNumber(), form.takesOpSel());
            VARIANTS[index] = variant;
        }
        return variant;
    }

    private static String mnemonic(GpuOpcode opcode, int spelling) {
        if (spelling == 0) {
            return opcode.name().toLowerCase(Locale.ROOT);
        }
        return OpcodeData.SPELLINGS.substring(spelling, OpcodeData.SPELLINGS.indexOf(' ', spelling));
    }
}
