package dev.wavesmith.amdgpu.compiler.combine;

import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_BITOP3_B32;

import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Fields;
import dev.wavesmith.amdgpu.isa.InlineConstants;
import dev.wavesmith.amdgpu.isa.ValueType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Merges two logic operations on at most three values into one {@code v_bitop3_b32}. */
final class TruthTables {
    /** The truth table of each source by itself. */
    private static final int[] COLUMNS = {0xf0, 0xcc, 0xaa};

    private static final int ROWS = 8;
    private static final int ALL_ROWS = 0xff;

    private final Combining code;
    private final boolean exist;
    private final List<Operand> sources = new ArrayList<>();

    TruthTables(Combining code) {
        this.code = code;
        exist = V_BITOP3_B32.existsOn(code.target());
    }

    void apply(MachineInstruction outer) {
        for (int index = 1; exist && isLogic(outer) && index < outer.operandCount(); index++) {
            if (code.foldable(outer.operand(index)) instanceof MachineInstruction inner && isLogic(inner)) {
                sources.clear();
                int table = evaluate(outer, inner);
                if (sources.size() <= COLUMNS.length && fitsBus()) {
                    while (sources.size() < COLUMNS.length) {
                        sources.add(sources.getFirst());
                    }
                    code.rewrite(
                            outer,
                            new MachineInstruction(
                                            V_BITOP3_B32,
                                            outer.operand(0),
                                            sources.get(0),
                                            sources.get(1),
                                            sources.get(2))
                                    .setFields(Fields.NONE.withTruthTable(table & ALL_ROWS)));
                    return;
                }
            }
        }
    }

    private static boolean isLogic(MachineInstruction instruction) {
        return Combining.isPlain(instruction) && tableOf(instruction) >= 0;
    }

    /** Over the instruction's own sources, or -1. */
    private static int tableOf(MachineInstruction instruction) {
        int first = COLUMNS[0];
        int second = COLUMNS[1];
        int third = COLUMNS[2];
        return switch (instruction.opcode()) {
            case V_NOT_B32 -> first ^ ALL_ROWS;
            case V_AND_B32 -> first & second;
            case V_OR_B32 -> first | second;
            case V_XOR_B32 -> first ^ second;
            case V_OR3_B32 -> first | second | third;
            case V_AND_OR_B32 -> (first & second) | third;
            case V_BFI_B32 -> (first & second) | (~first & third);
            case V_BITOP3_B32 -> instruction.fields().truthTable();
            default -> -1;
        };
    }

    /** The instruction's table over {@link #sources}, to which it adds its own, and those of {@code inner} for that one's result. */
    private int evaluate(MachineInstruction instruction, @Nullable MachineInstruction inner) {
        int[] inputs = new int[COLUMNS.length];
        for (int index = 1; index < instruction.operandCount(); index++) {
            Operand source = instruction.operand(index);
            inputs[index - 1] =
                    inner != null && source.equals(inner.operand(0)) ? evaluate(inner, null) : column(source);
        }
        int own = tableOf(instruction);
        int table = 0;
        for (int row = 0; row < ROWS; row++) {
            int ownRow = (inputs[0] >> row & 1) << 2 | (inputs[1] >> row & 1) << 1 | (inputs[2] >> row & 1);
            table |= (own >> ownRow & 1) << row;
        }
        return table;
    }

    private int column(Operand source) {
        if (!sources.contains(source)) {
            sources.add(source);
        }
        return COLUMNS[sources.indexOf(source) % COLUMNS.length];
    }

    /** A literal would need a register, and so the instruction that was saved. */
    private boolean fitsBus() {
        int scalars = 0;
        for (Operand source : sources) {
            if (source instanceof Bits bits && !InlineConstants.isInline(bits.value(), ValueType.B32, code.target())) {
                return false;
            }
            scalars += source instanceof Registers registers && !registers.isVector() ? 1 : 0;
        }
        return scalars <= code.target().capacities().constantBusLimit();
    }
}
