package dev.wavesmith.amdgpu.compiler.report;

import dev.wavesmith.amdgpu.compiler.mir.AccessedMemory;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.codegen.report.Place;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.internal.DebugRecord;
import dev.wavesmith.ir.internal.Names;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The values of one source variable, or of one line, that did not fit in registers. VGPRs go to scratch memory, and
 * SGPRs to the lanes of a VGPR.
 *
 * @param variable its name in the source, or in the IR with a {@code %}; empty for a temporary
 * @param place where it is computed
 * @param loopDepth how deep in loops its deepest store or reload lies
 */
public record Spill(String variable, Place place, Bank bank, int bytes, int stores, int reloads, int loopDepth) {
    /** One instruction that saves or restores dwords, at consecutive homes of a bank. */
    private record Transfer(
            MachineInstruction instruction, Bank bank, boolean saves, long home, int dwords, int depth) {}

    private record Home(Bank bank, long number) {}

    private record Owner(String variable, Place place, Bank bank) {}

    /** Reads finished code. The dearest come first: those in the deepest loops, then those moved most often. */
    static List<Spill> listIn(MachineFunction function) {
        List<Transfer> transfers = new ArrayList<>();
        for (MachineBlock block : function.blocks()) {
            for (MachineInstruction instruction : block.code()) {
                addTransfer(instruction, block.loopDepth(), function, transfers);
            }
        }
        Map<Home, Owner> owners = new HashMap<>();
        Map<Owner, Spill> spills = new LinkedHashMap<>();
        for (Transfer transfer : transfers) {
            for (int dword = 0; transfer.saves && dword < transfer.dwords; dword++) {
                Home home = new Home(transfer.bank, transfer.home + dword);
                if (!owners.containsKey(home) && transfer.instruction.origin() instanceof Instruction origin) {
                    Owner owner = new Owner(nameOf(origin), Place.of(origin), transfer.bank);
                    owners.put(home, owner);
                    spills.merge(owner, of(owner, Integer.BYTES, 0, 0, 0), Spill::plus);
                }
            }
        }
        for (Transfer transfer : transfers) {
            if (owners.get(new Home(transfer.bank, transfer.home)) instanceof Owner owner) {
                int stores = transfer.saves ? 1 : 0;
                spills.merge(owner, of(owner, 0, stores, 1 - stores, transfer.depth), Spill::plus);
            }
        }
        return spills.values().stream()
                .sorted(Comparator.comparingInt((Spill spill) -> -spill.loopDepth)
                        .thenComparingInt(spill -> -spill.stores - spill.reloads))
                .toList();
    }

    private static void addTransfer(
            MachineInstruction instruction, int depth, MachineFunction function, List<Transfer> into) {
        AccessedMemory access = instruction.memory();
        boolean writesLane = instruction.opcode() == GpuOpcode.V_WRITELANE_B32;
        if (access != null && access.kind() == AccessedMemory.Kind.SPILL) {
            boolean saves = instruction.is(Flag.MAY_STORE);
            long home = access.offset() / Integer.BYTES;
            into.add(new Transfer(instruction, Bank.VGPR, saves, home, access.bytes() / Integer.BYTES, depth));
        } else if ((writesLane || instruction.opcode() == GpuOpcode.V_READLANE_B32)
                && instruction.operand(writesLane ? Slot.DST : Slot.SRC0) instanceof Registers lanes
                && instruction.operand(Slot.SRC1) instanceof Bits lane
                && function.frame().wholeWaveRegisters().contains(lanes)) {
            long home = (long) lanes.unit() * function.target().waveSize() + lane.value();
            into.add(new Transfer(instruction, Bank.SGPR, writesLane, home, 1, depth));
        }
    }

    private static String nameOf(Instruction value) {
        for (DebugRecord record : value.debugUsers()) {
            if (!record.variable().string("name").isEmpty()) {
                return Names.toText(record.variable().string("name"));
            }
        }
        return value.name().isEmpty() ? "" : "%" + Names.toText(value.name());
    }

    private static Spill of(Owner owner, int bytes, int stores, int reloads, int loopDepth) {
        return new Spill(owner.variable, owner.place, owner.bank, bytes, stores, reloads, loopDepth);
    }

    private Spill plus(Spill other) {
        return new Spill(
                variable,
                place,
                bank,
                bytes + other.bytes,
                stores + other.stores,
                reloads + other.reloads,
                Math.max(loopDepth, other.loopDepth));
    }

    /** The variable, or words for the lack of one. */
    public String subject() {
        return variable.isEmpty() ? "a temporary" : "'" + variable + "'";
    }
}
