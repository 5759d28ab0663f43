package dev.wavesmith.amdgpu.compiler.debug;

import dev.wavesmith.amdgpu.compiler.frame.Convention;
import dev.wavesmith.amdgpu.compiler.mir.AccessedMemory;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.compiler.mir.Units;
import dev.wavesmith.amdgpu.compiler.mir.ValueOrigins;
import dev.wavesmith.amdgpu.isa.Encoding;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.ir.CallingConvention;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Which of the named dwords of {@link ValueOrigins} each register and spill slot holds, at each point of finished code.
 * A <em>place</em> is a physical unit, or one of the slots, which are numbered on from those.
 *
 * <p>A place keeps its name into a block only if all predecessors agree. A VGPR or slot that got its name by a copy, under
 * another EXEC than the original, has it only in some lanes, and loses it when EXEC changes again.
 */
final class RegisterContents {
    static final int NOWHERE = -1;

    private final Target target;
    private final ValueOrigins origins;
    private final Map<Long, Integer> slots = new HashMap<>();
    private final List<Long> slotOffsets = new ArrayList<>();
    private final int[] @Nullable [] atStart;
    /** By place; 0 for none, and negated if only some lanes have it. */
    private final int[] names;
    /** By name: how many places hold it, and one that did when it was last looked for. */
    private final int[] copies;

    private final int[] homes;
    /** By name: the stretch of code with one EXEC in which it last came to be. */
    private final int[] births;

    /** By name: the variables that were located by it since it last moved. */
    private final Map<Integer, List<Variable>> watchers = new HashMap<>();

    private int stretch;

    RegisterContents(MachineFunction function) {
        target = function.target();
        origins = function.valueOrigins();
        for (MachineBlock block : function.blocks()) {
            block.instructions().forEach(this::numberSlots);
        }
        names = new int[Units.FIRST_VIRTUAL + slots.size()];
        copies = new int[origins.nameBound()];
        homes = new int[origins.nameBound()];
        births = new int[origins.nameBound()];
        atStart = new int[function.blocks().size()][];
        for (boolean changed = true; changed; ) {
            changed = false;
            for (MachineBlock block : function.blocks()) {
                enter(block);
                block.instructions().forEach(this::execute);
                changed |= meet(block.waveSuccessors());
            }
        }
    }

    /**
     * A place that holds a name, or {@link #NOWHERE}. The answer stays the same for as long as it is right, and
     * the variable is told when it may not be.
     */
    int placeOf(int name, Variable asker) {
        watchers.computeIfAbsent(name, _ -> new ArrayList<>()).add(asker);
        if (copies[name] > 0 && Math.abs(names[homes[name]]) != name) {
            int place = 0;
            while (Math.abs(names[place]) != name) {
                place++;
            }
            homes[name] = place;
        }
        return copies[name] > 0 ? homes[name] : NOWHERE;
    }

    /** The frame offset of a place that is no register. */
    long slotOffset(int place) {
        return slotOffsets.get(place - Units.FIRST_VIRTUAL);
    }

    void enter(MachineBlock block) {
        stretch++;
        int[] start = atStart[block.index()];
        for (int place = 0; place < names.length; place++) {
            set(place, start == null ? 0 : start[place]);
        }
        arrive(origins.arrivalsAtStart(block));
    }

    /** Moves past an instruction. */
    void execute(MachineInstruction instruction) {
        MachineInstruction second = instruction.second();
        int[] first = namesWrittenBy(instruction);
        if (second != null) {
            write(second, namesWrittenBy(second));
        }
        write(instruction, first);
        if (instruction.is(Flag.CALL)) {
            for (int unit = 0; unit < Units.FIRST_VIRTUAL; unit++) {
                boolean survives = Convention.isPreserved(unit, CallingConvention.C, target)
                        && Convention.isPreserved(unit, CallingConvention.AMDGPU_GFX, target);
                set(unit, survives ? names[unit] : 0);
            }
            arrive(origins.arrivalsAfter(instruction));
        } else if (spilled(instruction) instanceof Registers data && instruction.is(Flag.MAY_STORE)) {
            for (int dword = 0; dword < data.dwords(); dword++) {
                set(slot(instruction, dword), copyOf(data.unit() + dword));
            }
        } else if (instruction.writesExec()) {
            stretch++;
            for (int place = Units.FIRST_VGPR; place < names.length; place++) {
                set(place, Math.max(names[place], 0));
            }
        }
    }

    /** What a VGPR or a slot is called once the active lanes are copied to it from a place. */
    private int copyOf(int place) {
        int name = Math.abs(names[place]);
        return births[name] == stretch ? names[place] : -name;
    }

    /** The names of the dwords of the first result. */
    private int[] namesWrittenBy(MachineInstruction instruction) {
        if (instruction.resultCount() == 0 || !(instruction.operand(0) instanceof Registers result)) {
            return new int[0];
        }
        int[] written = new int[result.dwords()];
        int first = origins.firstName(instruction);
        for (int dword = 0; dword < written.length; dword++) {
            if (first != 0) {
                written[dword] = Math.min(first + dword, origins.nameBound() - 1);
                births[written[dword]] = stretch;
            } else if (spilled(instruction) != null) {
                written[dword] = copyOf(slot(instruction, dword));
            } else if (isMove(instruction) && instruction.operand(1) instanceof Registers source) {
                written[dword] = result.isVector() ? copyOf(source.unit() + dword) : names[source.unit() + dword];
            }
        }
        return written;
    }

    private void write(MachineInstruction instruction, int[] written) {
        for (int i = 0; i < instruction.resultCount(); i++) {
            if (instruction.operand(i) instanceof Registers result && result.unit() != Units.NULL) {
                for (int dword = 0; dword < result.dwords(); dword++) {
                    set(result.unit() + dword, i == 0 ? written[dword] : 0);
                }
            }
        }
    }

    private static boolean isMove(MachineInstruction instruction) {
        GpuOpcode opcode = instruction.opcode();
        boolean isPlainVectorMove = opcode == GpuOpcode.V_MOV_B32
                && instruction.fields().isEmpty()
                && instruction.chosenEncoding() != Encoding.DPP;
        return isPlainVectorMove || opcode == GpuOpcode.S_MOV_B32 || opcode == GpuOpcode.S_MOV_B64;
    }

    private void arrive(List<ValueOrigins.Arrival> arrivals) {
        for (ValueOrigins.Arrival arrival : arrivals) {
            if (arrival.unit() >= 0 && arrival.unit() < Units.FIRST_VIRTUAL) {
                set(arrival.unit(), arrival.name());
                births[arrival.name()] = stretch;
            }
        }
    }

    /** DWARF has numbers only for the general registers, so the special ones hold nothing. */
    private void set(int place, int name) {
        if (place < Units.VCC
                || (place >= Units.FIRST_VGPR && place < Units.FIRST_AGPR)
                || place >= Units.FIRST_VIRTUAL) {
            copies[Math.abs(names[place])]--;
            copies[Math.abs(name)]++;
            if (Math.abs(names[place]) != Math.abs(name)) {
                noteMove(Math.abs(names[place]));
                noteMove(Math.abs(name));
            }
            names[place] = name;
        }
    }

    private void noteMove(int name) {
        if (watchers.remove(name) instanceof List<Variable> told) {
            told.forEach(Variable::invalidate);
        }
    }

    private boolean meet(List<MachineBlock> successors) {
        boolean changed = false;
        for (MachineBlock successor : successors) {
            int index = successor.index();
            int[] start = atStart[index];
            if (start == null) {
                atStart[index] = Arrays.copyOf(names, names.length);
                continue;
            }
            for (int place = 0; place < start.length; place++) {
                changed |= start[place] != 0 && start[place] != names[place];
                start[place] = start[place] == names[place] ? start[place] : 0;
            }
        }
        return changed;
    }

    /** The registers that an instruction saves to a spill slot or restores from one. */
    private static @Nullable Registers spilled(MachineInstruction instruction) {
        AccessedMemory access = instruction.memory();
        if (access == null
                || access.kind() != AccessedMemory.Kind.SPILL
                || !instruction.unit().isVectorMemory()) {
            return null;
        }
        return (Registers) instruction.operand(instruction.is(Flag.MAY_STORE) ? Slot.DATA : Slot.DST);
    }

    private void numberSlots(MachineInstruction instruction) {
        if (spilled(instruction) instanceof Registers data) {
            for (int dword = 0; dword < data.dwords(); dword++) {
                slot(instruction, dword);
            }
        }
    }

    private int slot(MachineInstruction spill, int dword) {
        long offset =
                (spill.memory() instanceof AccessedMemory access ? access.offset() : 0) + (long) dword * Integer.BYTES;
        return slots.computeIfAbsent(offset, _ -> {
            slotOffsets.add(offset);
            return Units.FIRST_VIRTUAL + slotOffsets.size() - 1;
        });
    }
}
