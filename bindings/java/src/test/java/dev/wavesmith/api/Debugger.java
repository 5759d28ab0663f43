package dev.wavesmith.api;

import dev.wavesmith.amdgpu.emulator.state.Wave;
import dev.wavesmith.binary.dwarf.CompileUnit;
import dev.wavesmith.binary.dwarf.DebugEntry;
import dev.wavesmith.binary.dwarf.Dwarf;
import dev.wavesmith.binary.dwarf.DwarfFile;
import dev.wavesmith.binary.dwarf.DwarfOperation;
import dev.wavesmith.binary.dwarf.LineTable;
import dev.wavesmith.binary.dwarf.Location;
import dev.wavesmith.binary.elf.ElfFile;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Reads one lane's variables out of a stopped wave, knowing nothing but the code object's DWARF. */
final class Debugger {
    private final CompileUnit unit;
    private final int lane;

    Debugger(byte[] codeObject, int lane) {
        this.unit = DwarfFile.read(ElfFile.read(codeObject)).units().getFirst();
        this.lane = lane;
    }

    int lineAt(long address) {
        int line = 0;
        for (LineTable.Row row : unit.readLineTable().rows()) {
            line = row.address() <= address ? row.line() : line;
        }
        return line;
    }

    /** The variables in scope that have all their bytes somewhere. */
    Map<String, Long> variablesAt(long address, Wave wave) {
        Map<String, Long> values = new TreeMap<>();
        collect(unit.root(), address, wave, values);
        return values;
    }

    private void collect(DebugEntry scope, long address, Wave wave, Map<String, Long> values) {
        for (DebugEntry entry : scope.children()) {
            if (entry.ranges().stream().anyMatch(range -> range.contains(address))) {
                collect(entry, address, wave, values);
            }
            DebugEntry origin = entry.reference(Dwarf.DW_AT_abstract_origin);
            DebugEntry declaration = origin == null ? entry : origin;
            for (Location location : entry.locations(Dwarf.DW_AT_location)) {
                if (location.range() == null || location.range().contains(address)) {
                    long size = declaration.reference(Dwarf.DW_AT_type).constant(Dwarf.DW_AT_byte_size, 0);
                    Long value = evaluate(location.expression(), size, wave);
                    values.compute(declaration.string(Dwarf.DW_AT_name), (name, old) -> value);
                }
            }
        }
    }

    private Long evaluate(List<DwarfOperation> expression, long size, Wave wave) {
        Deque<Long> stack = new ArrayDeque<>();
        long pieces = 0;
        int filled = 0;
        for (DwarfOperation operation : expression) {
            long operand =
                    operation.operands().isEmpty() ? 0 : operation.operands().getFirst();
            switch (operation.code()) {
                case Dwarf.DW_OP_regx, Dwarf.DW_OP_bregx -> stack.push(register((int) operand, wave));
                case Dwarf.DW_OP_constu -> stack.push(operand);
                case Dwarf.DW_OP_minus -> stack.push(-stack.pop() + stack.pop());
                case Dwarf.DW_OP_swap -> stack.addLast(stack.pop());
                case Dwarf.DW_OP_xderef ->
                    stack.push(wave.scratch().of(lane).storage().load(stack.pop(), 4));
                case Dwarf.DW_OP_stack_value -> {}
                case Dwarf.DW_OP_piece -> {
                    if (stack.isEmpty()) {
                        return null;
                    }
                    pieces |= stack.pop() << (Byte.SIZE * filled);
                    filled += (int) operand;
                    stack.clear();
                }
                default -> throw new AssertionError("unexpected " + operation);
            }
        }
        if (filled == 0) {
            return stack.pop();
        }
        return filled == size ? pieces : null;
    }

    private long register(int number, Wave wave) {
        int firstVgpr = wave.size() == 32 ? 1536 : 2560;
        return Integer.toUnsignedLong(
                number >= firstVgpr ? wave.vector(number - firstVgpr)[lane] : wave.scalar(number - 32));
    }
}
