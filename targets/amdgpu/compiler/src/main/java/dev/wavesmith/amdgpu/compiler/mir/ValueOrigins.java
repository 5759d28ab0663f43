package dev.wavesmith.amdgpu.compiler.mir;

import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.DebugRecord;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where the IR values that debug records name come from in machine code. It is noted once, after selection, and lies
 * beside the code, so no pass can trip over it and {@code -g} cannot change an instruction.
 *
 * <p>Each dword that the code produces has a <em>name</em>, which it keeps when it is copied. Most are a result of some
 * instruction, and are found again by that instruction's identity, in whatever register it ends up writing. The others
 * appear in a register at some point: a phi at the start of its block, an argument at the entry, a result after its call.
 */
public final class ValueOrigins {
    /** One dword of a value. */
    public sealed interface Part {}

    public record Named(int name) implements Part {}

    public record Known(int bits) implements Part {}

    /** The address of an object in the function's frame. */
    public record InFrame(int offset) implements Part {}

    /** What selection knows of a value. */
    public interface Selected {
        /** Its dwords, or null if it has none. */
        Operand @Nullable [] dwords(Value value);

        /** The frame offset that it is the address of, or -1. */
        int frameOffset(Value value);
    }

    /** A name that a register takes without being written. */
    public static final class Arrival {
        private final int name;
        private int unit;

        private Arrival(int name, int unit) {
            this.name = name;
            this.unit = unit;
        }

        public int name() {
            return name;
        }

        /** Still virtual at the end if the value never got a register. */
        public int unit() {
            return unit;
        }
    }

    private final Map<Value, List<@Nullable Part>> parts = new HashMap<>();
    private final Map<MachineInstruction, Integer> firstNames = new HashMap<>();
    /** By the block at whose start, or the call after which, they arrive. */
    private final Map<Object, List<Arrival>> arrivals = new HashMap<>();

    private int names = 1;

    /** Knows of no value. */
    public ValueOrigins() {}

    /** Reads freshly selected code. */
    public ValueOrigins(MachineFunction function, Selected selected) {
        @Nullable Part[] contents = nameDwords(function);
        for (Block block : function.function().blocks()) {
            for (Instruction instruction : block) {
                for (DebugRecord record : instruction.debugRecords()) {
                    for (Value value : valuesOf(record)) {
                        parts.computeIfAbsent(value, _ -> describe(value, selected, contents));
                    }
                }
            }
        }
    }

    /**
     * The values that a record is about. A variable that is declared through a flat cast of its stack slot is in that
     * slot for all its life, while the cast is known only as long as a register holds it.
     */
    public static List<Value> valuesOf(DebugRecord record) {
        return record.kind() == DebugRecord.Kind.DECLARE
                        && record.values().size() == 1
                        && record.values().getFirst() instanceof Instruction cast
                        && cast.is(Opcode.ADDRSPACECAST)
                ? List.of(cast.operand(0))
                : record.values();
    }

    /** Returns what each virtual unit holds once it is last written. */
    private @Nullable Part[] nameDwords(MachineFunction function) {
        @Nullable Part[] contents = new Part[function.unitCount()];
        Object lastCall = function.entry();
        for (MachineBlock block : function.blocks()) {
            for (MachineInstruction instruction : block.code()) {
                if (instruction.isCopy()) {
                    boolean isPhi = instruction.origin() instanceof Instruction origin && origin.is(Opcode.PHI);
                    nameCopy(instruction, isPhi ? block : null, lastCall, contents);
                } else {
                    nameResults(instruction, contents);
                    lastCall = instruction.is(Flag.CALL) ? instruction : lastCall;
                }
            }
        }
        return contents;
    }

    private void nameCopy(
            MachineInstruction copy, @Nullable Object phiBlock, Object lastCall, @Nullable Part[] contents) {
        Registers result = copy.registers(0);
        for (int dword = 0; dword < result.dwords(); dword++) {
            Part part = null;
            if (copy.operand(1) instanceof Bits bits) {
                part = new Known((int) (dword == 0 ? bits.low() : bits.high()).value());
            } else if (copy.operand(1) instanceof Registers source) {
                Object place = source.isVirtual() ? phiBlock : lastCall;
                part = place == null ? contents[source.unit() + dword] : arrive(place, source.unit() + dword);
            }
            contents[result.unit() + dword] = part;
        }
    }

    private Named arrive(Object place, int unit) {
        List<Arrival> here = arrivals.computeIfAbsent(place, _ -> new ArrayList<>());
        here.add(new Arrival(names, unit));
        return new Named(names++);
    }

    private void nameResults(MachineInstruction instruction, @Nullable Part[] contents) {
        if (instruction.resultCount() > 0 && instruction.operand(0) instanceof Registers result) {
            firstNames.put(instruction, names);
            for (int unit = result.unit(); unit < result.end(); unit++) {
                contents[unit] = new Named(names++);
            }
        }
    }

    private static List<@Nullable Part> describe(Value value, Selected selected, @Nullable Part[] contents) {
        List<@Nullable Part> described = new ArrayList<>();
        Operand[] dwords = selected.dwords(value);
        if (selected.frameOffset(value) >= 0) {
            described.add(new InFrame(selected.frameOffset(value)));
        } else if (dwords != null) {
            for (Operand dword : dwords) {
                if (dword instanceof Registers registers) {
                    described.add(contents[registers.unit()]);
                } else {
                    described.add(dword instanceof Bits bits ? new Known((int) bits.value()) : null);
                }
            }
        }
        return described;
    }

    /** Follows a pass that gives virtual units other numbers. The array has the new number of each unit. */
    public void renameUnits(int[] units) {
        for (List<Arrival> here : arrivals.values()) {
            for (Arrival arrival : here) {
                arrival.unit = units[arrival.unit];
            }
        }
    }

    /** The dwords of a value, from the lowest, with null where nothing is known. */
    public List<@Nullable Part> parts(Value value) {
        return parts.getOrDefault(value, List.of());
    }

    /** The size of an array indexed by name. No dword has the name 0. */
    public int nameBound() {
        return names;
    }

    /** The name of the first dword of an instruction's first result, or 0. The other dwords' names follow it. */
    public int firstName(MachineInstruction instruction) {
        return firstNames.getOrDefault(instruction, 0);
    }

    public List<Arrival> arrivalsAtStart(MachineBlock block) {
        return arrivals.getOrDefault(block, List.of());
    }

    public List<Arrival> arrivalsAfter(MachineInstruction call) {
        return arrivals.getOrDefault(call, List.of());
    }
}
