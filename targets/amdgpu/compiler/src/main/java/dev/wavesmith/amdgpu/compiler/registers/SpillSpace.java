package dev.wavesmith.amdgpu.compiler.registers;

import dev.wavesmith.amdgpu.compiler.analysis.LiveIntervals;
import dev.wavesmith.amdgpu.compiler.frame.Convention;
import dev.wavesmith.amdgpu.compiler.frame.ScratchAccess;
import dev.wavesmith.amdgpu.compiler.mir.Absent;
import dev.wavesmith.amdgpu.compiler.mir.AccessedMemory;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.Frame;
import dev.wavesmith.amdgpu.compiler.mir.InstructionList;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.ir.internal.AmdgpuSpace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * Finds places for the homes of {@link SpillCode}, which share them as their lives allow, and turns their copies into
 * transfers. SGPRs go to the lanes of VGPRs, and AGPRs to VGPRs. VGPRs go to spare AGPRs, the busiest first, and the rest
 * to scratch memory, where a save under a partial EXEC rightly changes only the active lanes.
 */
final class SpillSpace {
    private static final int NO_PLACE = -1;

    /** In dwords, several times what the heaviest matrix kernels spill. Sharing no more keeps the search linear. */
    private static final int MOST_SHARED = 1024;

    private final MachineFunction function;
    private final Target target;
    private final Frame frame;
    private final Bank bank;

    /** By unit of a home: its dword of the spill space. The first are the spare AGPRs. */
    private final int[] places;

    private final int spareAgprs;
    private int size;
    private int firstByte;

    SpillSpace(MachineFunction function, Bank bank, int spareAgprs) {
        this.function = function;
        this.target = function.target();
        this.frame = function.frame();
        this.bank = bank;
        this.spareAgprs = spareAgprs;
        places = new int[function.unitCount()];
        Arrays.fill(places, NO_PLACE);
    }

    void settle(List<Registers> homes) {
        if (bank == Bank.AGPR) {
            Renaming.moveToBank(function, homes, Bank.VGPR);
            return;
        }
        place(homes);
        Renaming.moveToBank(function, homes.stream().filter(this::isInAgprs).toList(), Bank.AGPR);
        if (size > spareAgprs) {
            reserve(size - spareAgprs);
            function.blocks().forEach(this::expandCopies);
        }
    }

    private boolean isInAgprs(Registers home) {
        return places[home.unit()] != NO_PLACE && places[home.unit()] < spareAgprs;
    }

    private void place(List<Registers> homes) {
        LiveIntervals intervals = LiveIntervals.exact(function);
        BitSet isHome = new BitSet();
        homes.forEach(home -> isHome.set(home.unit(), home.end()));
        List<Candidate> candidates = new ArrayList<>(Candidates.of(function, intervals));
        candidates.removeIf(candidate -> !isHome.get(candidate.registers.unit()));
        candidates.sort(spareAgprs > 0 ? Candidate.BY_ACCESSES : Candidate.BY_CONSTRAINT);
        BusyTimes busy = new BusyTimes(intervals, MOST_SHARED);
        for (Candidate candidate : candidates) {
            Registers home = candidate.registers;
            int place = sharedPlace(home, busy);
            for (int dword = 0; dword < home.dwords(); dword++) {
                places[home.unit() + dword] = place + dword;
                if (place < MOST_SHARED) {
                    busy.take(place + dword, home.unit() + dword);
                }
                boolean isUsed = intervals.first(home.unit() + dword) != LiveIntervals.NONE;
                size = isUsed ? Math.max(size, place + dword + 1) : size;
            }
        }
    }

    /** The first place that fits and lies wholly in AGPRs or wholly beyond them; or else a new one. */
    private int sharedPlace(Registers home, BusyTimes busy) {
        int end = MOST_SHARED - home.dwords();
        int place = busy.nextLikely(home.unit(), 0, 1, end);
        while (place < end && (!busy.fits(home, place) || (place < spareAgprs && place + home.dwords() > spareAgprs))) {
            place = busy.nextLikely(home.unit(), place + 1, 1, end);
        }
        return place < end ? place : Math.max(size, MOST_SHARED);
    }

    private void reserve(int dwords) {
        frame.countSpill(bank, dwords);
        if (bank == Bank.VGPR) {
            firstByte = frame.allocate(dwords * Integer.BYTES, Integer.BYTES);
        }
        for (int lanes = 0; bank == Bank.SGPR && lanes < dwords; lanes += target.waveSize()) {
            Registers holder = function.newRegisters(Bank.VGPR, 1);
            function.frame().markWaveWide(holder);
            frame.wholeWaveRegisters().add(holder);
        }
    }

    private void expandCopies(MachineBlock block) {
        InstructionList code = new InstructionList(block.instructions().size());
        for (MachineInstruction instruction : block.code()) {
            boolean saves = instruction.isCopy() && isHome(instruction.operand(0));
            if (!saves && !(instruction.isCopy() && isHome(instruction.operand(1)))) {
                code.add(instruction);
                continue;
            }
            Registers data = instruction.registers(saves ? 1 : 0);
            int first = places[instruction.registers(saves ? 0 : 1).unit()] - spareAgprs;
            int step =
                    bank == Bank.SGPR ? 1 : Math.min(ScratchAccess.widestBytes(target) / Integer.BYTES, data.dwords());
            for (int dword = 0; dword < data.dwords(); dword += step) {
                Registers part = data.part(dword, step);
                MachineInstruction transfer = bank == Bank.SGPR
                        ? throughLane(saves, part, first + dword)
                        : throughScratch(saves, part, first + dword, code);
                code.add(transfer.setOrigin(instruction.origin()));
            }
        }
        block.setInstructions(code);
        function.forgetLiveness();
    }

    private boolean isHome(Operand operand) {
        return operand instanceof Registers registers
                && registers.unit() < places.length
                && places[registers.unit()] != NO_PLACE;
    }

    private MachineInstruction throughLane(boolean saves, Registers scalar, int place) {
        Registers holder = frame.wholeWaveRegisters().get(place / target.waveSize());
        Bits lane = Bits.of(place % target.waveSize());
        return saves
                ? new MachineInstruction(GpuOpcode.V_WRITELANE_B32, holder, scalar, lane, holder)
                : new MachineInstruction(GpuOpcode.V_READLANE_B32, scalar, holder, lane);
    }

    /** An offset that no instruction holds goes into a register first, which is as wide in lanes as the data. */
    private MachineInstruction throughScratch(boolean saves, Registers data, int place, List<MachineInstruction> code) {
        int offset = firstByte + place * Integer.BYTES;
        Registers base = Convention.frameBase(function);
        Registers vector = ScratchAccess.fits(offset, target) ? null : function.newRegisters(Bank.VGPR, 1);
        if (vector != null) {
            if (function.frame().isWaveWide(data.unit())) {
                function.frame().markWaveWide(vector);
            }
            code.add(new MachineInstruction(GpuOpcode.COPY, vector, Bits.of(offset)));
        }
        return ScratchAccess.spill(
                        saves,
                        data,
                        vector == null ? Absent.OFF : vector,
                        base == null ? Absent.OFF : base,
                        vector == null ? offset : 0,
                        target)
                .setMemory(new AccessedMemory(
                        AmdgpuSpace.PRIVATE, AccessedMemory.Kind.SPILL, null, offset, data.dwords() * Integer.BYTES));
    }
}
