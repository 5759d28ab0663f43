package dev.wavesmith.amdgpu.flow;

import static java.util.Objects.requireNonNull;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.LocalValue;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Gathers the code that has to run in all lanes, active or not. Right before each {@code strict.wwm} it puts a copy of
 * the computation of its operand, so that a region is one run of instructions whose values nothing outside it uses.
 * What loads, phis and arguments give enters a region as it is, and so means nothing in inactive lanes unless uniform.
 */
public final class WholeWaveRegions {
    private final Divergence divergence;

    /** The values whose inactive lanes {@code set.inactive} has given a meaning. */
    private final Set<Instruction> widened = new HashSet<>();

    private WholeWaveRegions(Function function) {
        divergence = new Divergence(function);
        Deque<Instruction> pending = new ArrayDeque<>();
        function.instructions().stream()
                .filter(call -> call.is(Intrinsic.AMDGCN_SET_INACTIVE))
                .forEach(pending::push);
        while (!pending.isEmpty()) {
            Instruction next = pending.pop();
            if (!endsRegion(next) && widened.add(next)) {
                next.users().forEach(pending::push);
            }
        }
    }

    public static boolean endsRegion(Value value) {
        return value.is(Intrinsic.AMDGCN_STRICT_WWM) || value.is(Intrinsic.AMDGCN_WWM);
    }

    /** Returns the first instruction of each region. */
    public static Set<Instruction> form(Function function) {
        List<Instruction> ends = new ArrayList<>();
        for (Block block : function.blocks()) {
            for (Instruction instruction : block) {
                if (endsRegion(instruction)) {
                    ends.add(instruction);
                }
            }
        }
        if (ends.isEmpty()) {
            return Set.of();
        }
        WholeWaveRegions regions = new WholeWaveRegions(function);
        Set<Instruction> starts = new HashSet<>();
        for (Instruction end : ends) {
            starts.add(regions.gather(end));
        }
        return starts;
    }

    private Instruction gather(Instruction end) {
        Builder builder = Builder.before(end);
        Map<Value, Value> inside = new IdentityHashMap<>();
        List<Instruction> copies = new ArrayList<>();
        Deque<Value> pending = new ArrayDeque<>(List.of(end.operand(0)));
        while (!pending.isEmpty()) {
            Value value = pending.element();
            if (inside.containsKey(value)) {
                pending.pop();
            } else if (!(value instanceof Instruction instruction) || !canRepeatAt(instruction, end)) {
                inside.put(value, enter(value, builder, end));
            } else if (!pushOperands(instruction, inside, pending)) {
                Instruction copy = instruction.copy();
                for (int index = firstWideOperand(copy); index < copy.operandCount(); index++) {
                    copy.setOperand(index, requireNonNull(inside.get(copy.operand(index))));
                }
                copies.add(copy);
                inside.put(value, copy);
            }
        }
        copies.forEach(builder::insert);
        end.setOperand(0, requireNonNull(inside.get(end.operand(0))));
        return copies.isEmpty() ? end : copies.getFirst();
    }

    /** The first operand of {@code set.inactive} matters only in active lanes. */
    private static int firstWideOperand(Instruction instruction) {
        return instruction.is(Intrinsic.AMDGCN_SET_INACTIVE) ? 1 : 0;
    }

    private static boolean pushOperands(Instruction instruction, Map<Value, Value> inside, Deque<Value> pending) {
        int before = pending.size();
        for (int index = firstWideOperand(instruction); index < instruction.operandCount(); index++) {
            if (!inside.containsKey(instruction.operand(index))) {
                pending.push(instruction.operand(index));
            }
        }
        return pending.size() > before;
    }

    private static boolean canRepeatAt(Instruction instruction, Instruction end) {
        if (instruction.isConvergent()) {
            return instruction.block() == end.block()
                    && !instruction.mayReadMemory()
                    && !instruction.hasSideEffects()
                    && !endsRegion(instruction);
        }
        return instruction.isSpeculatable()
                && !instruction.is(Opcode.PHI)
                && !instruction.is(Opcode.FREEZE)
                && !instruction.mayReadMemory();
    }

    /** A uniform value may be in a VGPR, whose inactive lanes do not hold it. */
    private Value enter(Value value, Builder builder, Instruction end) {
        if (!(value instanceof LocalValue)) {
            return value;
        }
        if (value.type() == Type.I1 || (value instanceof Instruction instruction && widened.contains(instruction))) {
            throw end.error("a whole-wave computation must lie in one block, and cannot go through memory or a phi");
        }
        return divergence.isUniform(value)
                ? builder.intrinsic(Intrinsic.AMDGCN_READFIRSTLANE, value.type(), value)
                : value;
    }
}
