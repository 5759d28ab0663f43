package dev.wavesmith.amdgpu.isa;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads the generated {@code OpcodeData}. A row becomes objects only when it is first asked for, so that start-up pays
 * for the few opcodes that a program uses. Those objects have only final fields, so threads may race to make them.
 */
@SuppressWarnings("EnumOrdinal")
final class OpcodeTable {
    record Traits(Unit unit, LatencyClass latencyClass, long flags) {}

    record Form(
            Format format,
            int encodings,
            int dualNumber,
            boolean takesOpSel,
            int passes,
            @Nullable Feature needs) {}

    /** An opcode in one generation, whose GPUs have it if they have what it needs. */
    private record Cell(@Nullable Variant variant, @Nullable Feature needs) {
        static final Cell EMPTY = new Cell(null, null);
    }

    /** What is known of an opcode on every GPU, with the answers that passes ask for all the time. */
    static final class Row {
        final GpuOpcode opcode;
        final Unit unit;
        final LatencyClass latencyClass;
        final long flags;
        final OperandSpec[] specs;
        final List<OperandSpec> operands;
        final int resultCount;
        final int tiedOperand;

        /** By slot. */
        final byte[] positions = new byte[SLOT_COUNT];

        /** By generation, once asked for. */
        private final @Nullable Cell[] cells = new Cell[GENERATION_COUNT];

        private Row(GpuOpcode opcode, Traits traits, OperandSpec[] specs) {
            int results = 0;
            int tied = -1;
            Arrays.fill(positions, (byte) -1);
            for (int i = 0; i < specs.length; i++) {
                positions[specs[i].slot().ordinal()] = (byte) i;
                results += specs[i].isResult() ? 1 : 0;
                tied = specs[i].isTied() ? i : tied;
            }
            this.opcode = opcode;
            unit = traits.unit();
            latencyClass = traits.latencyClass();
            flags = traits.flags();
            this.specs = specs;
            operands = List.of(specs);
            resultCount = results;
            tiedOperand = tied;
        }

        boolean is(Flag flag) {
            return (flags & flag.bit()) != 0;
        }

        @Nullable
        Variant variant(Gpu gpu) {
            Cell cell = cells[gpu.generation().ordinal()];
            if (cell == null) {
                cell = readCell(opcode, gpu.generation());
                cells[gpu.generation().ordinal()] = cell;
            }
            return cell.needs() == null || gpu.has(cell.needs()) ? cell.variant() : null;
        }
    }

    /** Characters that a row takes in the facts, and in each generation's column. */
    private static final int STRIDE = 3;

    private static final int SLOT_COUNT = Slot.values().length;
    private static final int GENERATION_COUNT = Generation.values().length;
    private static final GpuOpcode[] OPCODES = GpuOpcode.values();

    private OpcodeTable() {}

    static Row row(GpuOpcode opcode) {
        int offset = fact(opcode, 1);
        OperandSpec[] specs = new OperandSpec[OpcodeData.SIGNATURES.charAt(offset)];
        for (int i = 0; i < specs.length; i++) {
            specs[i] = OpcodeData.OPERANDS[OpcodeData.SIGNATURES.charAt(offset + 1 + i)];
        }
        return new Row(opcode, OpcodeData.TRAITS[fact(opcode, 0)], specs);
    }

    static @Nullable GpuOpcode swapped(GpuOpcode opcode) {
        int twin = fact(opcode, 2);
        return twin == 0 ? null : OPCODES[twin - 1];
    }

    static List<GpuOpcode> implementing(String intrinsic) {
        return ByIntrinsic.ROWS.getOrDefault(intrinsic, List.of());
    }

    /** A class of its own, so that the column is read only once something asks. */
    private static final class ByIntrinsic {
        static final Map<String, List<GpuOpcode>> ROWS = new HashMap<>();

        static {
            for (String entry : OpcodeData.INTRINSICS.split(";")) {
                int sign = entry.indexOf('=');
                if (sign >= 0) {
                    ROWS.put(entry.substring(0, sign), rows(entry.substring(sign + 1)));
                }
            }
        }

        private static List<GpuOpcode> rows(String numbers) {
            List<GpuOpcode> opcodes = new ArrayList<>();
            for (String row : numbers.split(",", -1)) {
                opcodes.add(OPCODES[Integer.parseInt(row)]);
            }
            return List.copyOf(opcodes);
        }
    }

    private static Cell readCell(GpuOpcode opcode, Generation generation) {
        int at = opcode.ordinal() * STRIDE;
        String column = OpcodeData.column(generation);
        Form form = column.charAt(at) == 0 ? null : OpcodeData.FORMS[column.charAt(at) - 1];
        if (form == null) {
            return Cell.EMPTY;
        }
        String mnemonic = mnemonic(opcode, column.charAt(at + 2));
        Variant variant = new Variant(
                form.format(),
                column.charAt(at + 1),
                mnemonic,
                form.encodings(),
                form.dualNumber(),
                form.takesOpSel(),
                form.passes());
        return new Cell(variant, form.needs());
    }

    private static int fact(GpuOpcode opcode, int index) {
        return OpcodeData.FACTS.charAt(opcode.ordinal() * STRIDE + index);
    }

    private static String mnemonic(GpuOpcode opcode, int spelling) {
        if (spelling == 0) {
            return opcode.name().toLowerCase(Locale.ROOT);
        }
        return OpcodeData.SPELLINGS.substring(spelling, OpcodeData.SPELLINGS.indexOf(' ', spelling));
    }
}
