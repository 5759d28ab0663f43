package dev.wavesmith.amdgpu.compiler.registers;

import static java.util.Objects.requireNonNull;

import dev.wavesmith.amdgpu.compiler.analysis.LiveIntervals;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.Frame;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.compiler.mir.Units;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** One attempt to give every virtual register of a function a physical one, without changing its code. */
final class Assignment {
    /**
     * How often those that found no room are moved to the front, to be placed before what was in their way ("squeaky
     * wheel", Joslin and Clements, JAIR 1999). Later rounds rarely succeed.
     */
    private static final int MOST_ROUNDS = 3;

    /** SGPRs and AGPRs come first, since they spill into VGPRs. */
    static final List<Bank> SPILL_ORDER = List.of(Bank.SGPR, Bank.AGPR, Bank.VGPR);

    private final MachineFunction function;
    private final LiveIntervals intervals;
    private final int[] units;
    private @Nullable Hops hops;

    /** The candidates of the first bank that overflows, for which there was no room. */
    private List<Candidate> left = List.of();

    private Assignment(MachineFunction function) {
        this.function = function;
        intervals = LiveIntervals.of(function);
        units = Renaming.identity(function);
    }

    static Assignment attempt(MachineFunction function) {
        Assignment assignment = new Assignment(function);
        List<Candidate> all = Candidates.of(function, assignment.intervals);
        for (Bank bank : SPILL_ORDER) {
            if (assignment.isComplete()) {
                assignment.place(all, bank, bank == Bank.VGPR);
            }
        }
        return assignment;
    }

    /** Whether the registers of a bank find room without any copy or spill. */
    static boolean fits(MachineFunction function, Bank bank) {
        Assignment assignment = new Assignment(function);
        assignment.place(Candidates.of(function, assignment.intervals), bank, false);
        return assignment.isComplete();
    }

    private void place(List<Candidate> all, Bank bank, boolean maySplit) {
        List<Candidate> candidates = new ArrayList<>();
        for (Candidate candidate : all) {
            if (candidate.registers.bank() == bank) {
                candidates.add(candidate);
            }
        }
        if (candidates.isEmpty()) {
            return;
        }
        candidates.sort(Candidate.BY_CONSTRAINT);
        left = new FirstFit(function, intervals, bank, units, false).place(candidates, 1);
        if (isComplete() || !couldFit(bank)) {
            return;
        } else if (bank == Bank.SGPR) {
            // Spilling an SGPR costs less than searching harder would.
            left = new FirstFit(function, intervals, bank, units, false).place(candidates, Integer.MAX_VALUE);
            return;
        }
        List<Candidate> fewest = null;
        for (int round = 0; round < MOST_ROUNDS && !isComplete(); round++) {
            function.checkCancelled();
            FirstFit placement = new FirstFit(function, intervals, bank, units, true);
            hops = maySplit ? placement.allowHops() : null;
            left = placement.place(candidates, Integer.MAX_VALUE);
            left.forEach(candidate -> candidate.failures++);
            candidates.sort(Candidate.BY_FAILURES);
            fewest = fewest == null || area(left) < area(fewest) ? left : fewest;
        }
        left = requireNonNull(fewest);
    }

    private static long area(List<Candidate> candidates) {
        return candidates.stream().mapToLong(candidate -> candidate.length).sum();
    }

    private boolean couldFit(Bank bank) {
        return function.peakPressure(bank)
                <= RegisterSupply.budget(function, bank)
                        + (bank == Bank.SGPR ? function.target().laneMaskDwords() : 0);
    }

    /**
     * This attempt, or a new one after the tuples that were left over have been cut into their parts. That helps wide
     * scalar loads, and whatever must fit the short runs of registers that a call preserves.
     */
    Assignment withTuplesCut() {
        boolean isCut = !isComplete()
                && (overflowingBank() == Bank.SGPR || function.frame().hasCalls())
                && couldFit(overflowingBank())
                && new TupleSplitter(function).split(left);
        return isCut ? attempt(function) : this;
    }

    boolean isComplete() {
        return left.isEmpty();
    }

    /** Visits the instructions at which a register that found no room is live, each with its width. */
    void forEachCrowded(ObjIntConsumer<MachineInstruction> action) {
        for (Candidate candidate : left) {
            Registers whole = candidate.registers;
            for (int segment = intervals.first(whole.unit());
                    segment != LiveIntervals.NONE;
                    segment = intervals.next(segment)) {
                for (int position = intervals.start(segment);
                        position < intervals.end(segment) + 1;
                        position += LiveIntervals.STEP) {
                    int block = intervals.blockAt(Math.min(position, intervals.positions() - 1));
                    int index = (position - intervals.blockStart(block)) / LiveIntervals.STEP - 1;
                    MachineInstruction[] code = function.blocks().get(block).code();
                    if (index >= 0 && index < code.length) {
                        action.accept(code[index], whole.dwords());
                    }
                }
            }
        }
    }

    Bank overflowingBank() {
        return left.getFirst().registers.bank();
    }

    /** Rewrites the function, if asked after proving the assignment with {@link AssignmentChecker}. */
    void apply(boolean proves) {
        int[] units = hops == null ? this.units : hops.insertCopies(this.units);
        if (proves) {
            AssignmentChecker.check(function, units);
        }
        Frame frame = function.frame();
        frame.wholeWaveRegisters().replaceAll(virtual -> new Registers(Bank.VGPR, units[virtual.unit()], 1));
        BitSet temporaries = new BitSet();
        for (int unit = Units.FIRST_VIRTUAL; unit < units.length; unit++) {
            if (function.frame().isWaveWide(unit) && units[unit] != unit) {
                temporaries.set(units[unit]);
            }
        }
        frame.wholeWaveRegisters().forEach(holder -> temporaries.clear(holder.unit()));
        temporaries.stream().forEach(unit -> frame.wholeWaveTemporaries().add(new Registers(Bank.VGPR, unit, 1)));
        Renaming.apply(function, units);
    }
}
