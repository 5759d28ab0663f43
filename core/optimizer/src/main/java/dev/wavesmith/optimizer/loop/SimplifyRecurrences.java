package dev.wavesmith.optimizer.loop;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Undefined;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.analysis.ControlFlow;
import dev.wavesmith.ir.analysis.Loop;
import dev.wavesmith.ir.analysis.LoopForest;
import dev.wavesmith.ir.pass.FunctionPass;
import dev.wavesmith.optimizer.analysis.Analyses;
import dev.wavesmith.optimizer.analysis.BitFacts;
import dev.wavesmith.optimizer.analysis.ExitTest;
import dev.wavesmith.optimizer.analysis.KnownBits;
import dev.wavesmith.optimizer.analysis.LinearForm;
import dev.wavesmith.optimizer.analysis.LinearForms;
import dev.wavesmith.optimizer.analysis.Patterns;
import dev.wavesmith.optimizer.analysis.Recurrence;
import dev.wavesmith.optimizer.analysis.TargetModel;
import dev.wavesmith.optimizer.analysis.TripCount;
import dev.wavesmith.optimizer.controlflow.Edges;
import dev.wavesmith.optimizer.controlflow.RemoveUnreachableBlocks;
import dev.wavesmith.optimizer.controlflow.SimplifyLoops;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Leaves a loop fewer and cheaper counters. Of two with the same step and starts a constant apart, one is computed from the
 * other. One that is only ever shifted counts in the shifted unit. One that cannot wrap is marked so. A loop that
 * ends, and whose work nothing sees, goes.
 */
public record SimplifyRecurrences(TargetModel target) implements FunctionPass {
    /** The counters of a loop that differ by a constant. */
    private record Kin(LinearForm.Family start, Value step, Type type) {}

    @Override
    public void run(Function function) {
        if (!RemoveUnreachableBlocks.remove(function).hasCycle()) {
            return;
        }
        LoopForest forest = SimplifyLoops.simplify(function);
        ControlFlow flow = ControlFlow.of(function);
        Analyses analyses = Analyses.of(function, target);
        List<Loop> idle = new ArrayList<>(forest.loops());
        idle.removeIf(loop -> !isIdle(loop) || !ends(loop, flow, analyses));
        for (Loop loop : forest.loops()) {
            mergeKin(loop, analyses);
            for (Instruction phi : loop.header().phis()) {
                if (Recurrence.of(phi, loop, analyses.forms()) instanceof Recurrence counter) {
                    absorbShift(counter, loop);
                }
            }
        }
        for (Loop loop : forest.loops()) {
            proveNoWrap(loop, analyses);
        }
        idle.forEach(SimplifyRecurrences::bypass);
        RemoveUnreachableBlocks.remove(function);
    }

    private static void mergeKin(Loop loop, Analyses analyses) {
        LinearForms forms = analyses.forms();
        Map<Kin, Recurrence> leaders = new HashMap<>();
        for (Instruction phi : loop.header().phis()) {
            if (!(Recurrence.of(phi, loop, forms) instanceof Recurrence counter)
                    || counter.start() instanceof Undefined) {
                continue;
            }
            LinearForm start = forms.of(counter.start());
            Kin kin = new Kin(start.family(), counter.step(), phi.type());
            Recurrence leader = leaders.get(kin);
            if (leader == null) {
                // A flag on the leader would make the others poison too.
                if (!start.mayAddPoison()
                        && counter.next().flags() == 0
                        && counter.next().operand(0) == phi) {
                    leaders.put(kin, counter);
                }
            } else if (counter.next().flags() == 0) {
                long distance = start.distanceFrom(forms.of(leader.start()));
                Builder b = Builder.after(phi);
                phi.replaceWith(
                        phi.type().isPointer() ? b.pointerAdd(leader.phi(), distance) : b.add(leader.phi(), distance));
            }
        }
    }

    private static void absorbShift(Recurrence counter, Loop loop) {
        Instruction phi = counter.phi();
        Instruction next = counter.next();
        List<Instruction> shifts = new ArrayList<>(phi.users());
        shifts.addAll(next.users());
        if (!next.is(Opcode.ADD) || !shifts.remove(next) || !shifts.remove(phi) || shifts.isEmpty()) {
            return;
        }
        int amount = Patterns.shiftAmount(shifts.getFirst(), Opcode.SHL);
        if (amount < 0
                || shifts.stream()
                        .anyMatch(shift -> Patterns.shiftAmount(shift, Opcode.SHL) != amount || shift.has(Flags.NSW))) {
            return;
        }
        Block preheader = Objects.requireNonNull(loop.preheader());
        Builder b = Builder.before(preheader.terminator());
        Value start = b.shl(counter.start(), amount);
        Value step = b.shl(counter.step(), amount);
        Instruction scaled = b.placeBefore(phi).insert(new Instruction(Opcode.PHI, phi.type()));
        Instruction scaledNext = b.placeBefore(next).add(scaled, step);
        scaled.addIncoming(start, preheader)
                .addIncoming(scaledNext, loop.latches().getFirst());
        for (Instruction shift : shifts) {
            shift.replaceWith(shift.operand(0) == phi ? scaled : scaledNext);
        }
    }

    /** A counter that starts low and goes on only below a bound does not wrap, and so keeps its sign. */
    private static void proveNoWrap(Loop loop, Analyses analyses) {
        Block latch = loop.latches().getFirst();
        ExitTest test = loop.exitingBlocks().contains(latch) ? ExitTest.at(latch, loop, analyses.forms()) : null;
        if (test == null
                || test.predicate() != Predicate.SLT
                || !KnownBits.tracks(test.bound().type())) {
            return;
        }
        Instruction next = test.counter().next();
        long step = test.counter().constantStep();
        if (step <= 0
                || test.offset() != step
                || !next.is(Opcode.ADD)
                || next.has(Flags.NSW)
                || next.operand(0) != test.counter().phi()) {
            return;
        }
        long lastSafe = BitFacts.mask(next.type().bits() - 1) - step;
        KnownBits known = analyses.knownBits();
        if (known.of(test.counter().start()).signedMaximum() <= lastSafe
                && known.of(test.bound()).signedMaximum() <= lastSafe + 1) {
            next.replaceWith(Builder.before(next).insert(next.copy().addFlags(Flags.NSW)));
        }
    }

    private static boolean isIdle(Loop loop) {
        if (!loop.children().isEmpty()
                || loop.exitingBlocks().size() != 1
                || loop.exitBlocks().size() != 1) {
            return false;
        }
        for (Block block : loop.ownBlocks()) {
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                if ((instruction != block.terminator() && instruction.hasSideEffects())
                        || isUsedOutside(instruction, loop)) {
                    return false;
                }
            }
        }
        return true;
    }

    private static boolean isUsedOutside(Instruction value, Loop loop) {
        for (int i = 0; i < value.useCount(); i++) {
            if (!loop.contains(value.user(i).block())) {
                return true;
            }
        }
        return false;
    }

    /** A counter that steps by one towards a bound which it must stay short of gets there. */
    private static boolean ends(Loop loop, ControlFlow flow, Analyses analyses) {
        Block exiting = loop.exitingBlocks().getFirst();
        return TripCount.of(loop, flow, analyses) != null
                || (flow.dominators().dominates(exiting, loop.latches().getFirst())
                        && ExitTest.at(exiting, loop, analyses.forms()) instanceof ExitTest test
                        && Math.abs(test.counter().constantStep()) == 1
                        && !test.predicate().holdsFor(0));
    }

    private static void bypass(Loop loop) {
        Block preheader = Objects.requireNonNull(loop.preheader());
        Block exit = loop.exitBlocks().getFirst();
        Edges.copyPhiEntries(exit, loop.exitingBlocks().getFirst(), preheader);
        preheader.terminator().setSuccessor(0, exit);
    }
}
