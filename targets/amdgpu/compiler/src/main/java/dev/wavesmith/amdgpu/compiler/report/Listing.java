package dev.wavesmith.amdgpu.compiler.report;

import dev.wavesmith.amdgpu.compiler.mir.AccessedMemory;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.compiler.mir.Units;
import dev.wavesmith.amdgpu.isa.Label;
import dev.wavesmith.amdgpu.isa.syntax.Printer;
import dev.wavesmith.codegen.report.CostReport.Row;
import dev.wavesmith.codegen.report.Place;
import dev.wavesmith.ir.Instruction;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A function's finished instructions, each with its line and with the registers that are live before it. */
final class Listing {
    private final MachineFunction function;
    private final Printer printer;
    private final BitSet[] liveIn;
    private final Map<Instruction, Place> places = new HashMap<>();

    private Listing(MachineFunction function) {
        this.function = function;
        this.printer = new Printer(function.target());
        this.liveIn = new BitSet[function.blocks().size()];
    }

    static List<Row> of(MachineFunction function) {
        Listing listing = new Listing(function);
        listing.findLiveRegisters();
        List<Row> rows = new ArrayList<>();
        for (MachineBlock block : function.blocks()) {
            rows.addAll(listing.rowsOf(block));
        }
        return rows;
    }

    private void findLiveRegisters() {
        for (boolean changed = true; changed; ) {
            changed = false;
            for (MachineBlock block : function.blocks().reversed()) {
                BitSet live = liveOut(block);
                block.instructions().reversed().forEach(instruction -> stepBack(instruction, live));
                changed |= !live.equals(liveIn[block.index()]);
                liveIn[block.index()] = live;
            }
        }
    }

    private BitSet liveOut(MachineBlock block) {
        BitSet live = new BitSet(Units.FIRST_VIRTUAL);
        for (MachineBlock successor : block.waveSuccessors()) {
            if (liveIn[successor.index()] != null) {
                live.or(liveIn[successor.index()]);
            }
        }
        return live;
    }

    private static void stepBack(MachineInstruction instruction, BitSet live) {
        for (boolean isRead : new boolean[] {false, true}) {
            for (MachineInstruction half = instruction; half != null; half = half.second()) {
                for (int i = 0; i < half.operandCount(); i++) {
                    if (half.operand(i) instanceof Registers registers && isRead == (i >= half.resultCount())) {
                        live.set(registers.unit(), registers.end(), isRead);
                    }
                }
            }
        }
    }

    private List<Row> rowsOf(MachineBlock block) {
        BitSet live = liveOut(block);
        List<Row> rows = new ArrayList<>();
        for (int i = block.instructions().size() - 1; i >= 0; i--) {
            MachineInstruction instruction = block.instructions().get(i);
            stepBack(instruction, live);
            rows.add(new Row(
                    i == 0 ? label(block).name() : "",
                    printer.print(instruction.toGpu(function.target(), Listing::label)),
                    instruction.origin() instanceof Instruction origin && !origin.isErased()
                            ? places.computeIfAbsent(origin, Place::of)
                            : Place.UNKNOWN,
                    live.get(Units.FIRST_VGPR, Units.FIRST_AGPR).cardinality(),
                    live.get(Units.FIRST_SGPR, Units.M0).cardinality(),
                    instruction.memory() instanceof AccessedMemory access
                            && access.kind() == AccessedMemory.Kind.SPILL));
        }
        Collections.reverse(rows);
        return rows;
    }

    private static Label label(MachineBlock block) {
        return new Label("bb" + block.index());
    }
}
