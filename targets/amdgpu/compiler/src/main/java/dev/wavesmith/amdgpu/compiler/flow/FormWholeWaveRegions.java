package dev.wavesmith.amdgpu.compiler.flow;

import static dev.wavesmith.amdgpu.compiler.flow.WholeWaveRegions.endsRegion;
import static dev.wavesmith.amdgpu.compiler.flow.WholeWaveRegions.setsInactiveLanes;
import static java.util.Objects.requireNonNull;

import dev.wavesmith.amdgpu.compiler.flow.WholeWaveRegions.Variable;
import dev.wavesmith.amdgpu.compiler.mir.LaneMode;
import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.InlineAsm;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.LocalValue;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.pass.FunctionPass;
import dev.wavesmith.optimizer.analysis.Divergence;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Gathers the code that has to run in all lanes, active or not. Right before each {@code strict.wwm} or {@code strict.wqm} it puts a copy of
 * the computation of its operand, so that a region is one run of instructions whose values nothing outside it uses.
 * What loads and arguments give enters a region as it is, and so means nothing in inactive lanes unless uniform.
 *
 * <p>A value with meaningful inactive lanes that cannot be computed again, such as a phi, gets a region of its own where
 * it is defined. That leaves all its lanes in a {@link Variable}, which later regions read. The marks of
 * {@link WholeWaveRegions} say where each region starts, and which variable a call stands for.
 */
public final class FormWholeWaveRegions implements FunctionPass {
    @Override
    public void run(Function function) {
        Deque<Instruction> ends = new ArrayDeque<>();
        for (Instruction call : function.instructions(Opcode.CALL)) {
            if (endsRegion(call)) {
                ends.add(call);
            }
        }
        if (ends.isEmpty()) {
            return;
        }
        Map<Instruction, Variable> variables = new HashMap<>();
        Map<Instruction, LaneMode> starts = new HashMap<>();
        Gathering gathering = new Gathering(function, ends, variables);
        while (!ends.isEmpty()) {
            Instruction end = ends.remove();
            starts.put(
                    gathering.gather(end), end.is(Intrinsic.AMDGCN_STRICT_WQM) ? LaneMode.STRICT_QUAD : LaneMode.WAVE);
        }
        gathering.eraseUnusedOriginals(starts.keySet());
        WholeWaveRegions.mark(function, starts, variables);
    }

    private static final class Gathering {
        private final Divergence divergence;
        private final Deque<Instruction> ends;
        private final Map<Instruction, Variable> variables;
        /** The values whose inactive lanes {@code set.inactive} has given a meaning. */
        private final Set<Instruction> widened = new HashSet<>();

        private final Map<Instruction, Variable> kept = new HashMap<>();

        private final Set<Instruction> originals = new LinkedHashSet<>();
        private int variableCount;

        Gathering(Function function, Deque<Instruction> ends, Map<Instruction, Variable> variables) {
            this.ends = ends;
            this.variables = variables;
            divergence = WaveDivergence.of(function);
            Deque<Instruction> pending = new ArrayDeque<>();
            function.instructions().stream()
                    .filter(WholeWaveRegions::setsInactiveLanes)
                    .forEach(pending::push);
            while (!pending.isEmpty()) {
                Instruction next = pending.pop();
                if (!endsRegion(next) && widened.add(next)) {
                    next.users().forEach(pending::push);
                }
            }
            for (Instruction instruction : widened) {
                if (isOpaqueCopy(instruction)) {
                    instruction.replaceWith(instruction.operand(0));
                }
            }
        }

        /** Mesa's way to keep LLVM from moving a computation: a comment that claims to change a register. */
        private static boolean isOpaqueCopy(Instruction call) {
            return call.is(Opcode.CALL)
                    && call.callee() instanceof InlineAsm assembly
                    && assembly.constraints().equals("=v,0")
                    && call.type() == call.operand(0).type()
                    && assembly.text()
                            .lines()
                            .allMatch(line -> line.isBlank() || line.strip().startsWith(";"));
        }

        /** Returns the region's first instruction. */
        Instruction gather(Instruction end) {
            IdentityHashMap<Value, Value> inside = new IdentityHashMap<>();
            List<Instruction> code = new ArrayList<>();
            Deque<Value> pending = new ArrayDeque<>(List.of(end.operand(0)));
            while (!pending.isEmpty()) {
                Value value = pending.element();
                if (inside.containsKey(value)) {
                    pending.pop();
                } else if (!(value instanceof Instruction instruction) || !canRepeatAt(instruction, end)) {
                    inside.put(value, enter(value, Builder.before(end), code));
                } else if (!pushOperands(instruction, inside, pending)) {
                    Instruction copy = Builder.before(end).insert(instruction.copy());
                    for (int index = firstWideOperand(copy); index < copy.operandCount(); index++) {
                        copy.setOperand(index, requireNonNull(inside.get(copy.operand(index))));
                    }
                    if (variables.containsKey(instruction)) {
                        variables.put(copy, variables.get(instruction));
                    }
                    code.add(copy);
                    originals.add(instruction);
                    inside.put(value, copy);
                }
            }
            code.forEach(instruction -> instruction.moveBefore(end));
            end.setOperand(0, requireNonNull(inside.get(end.operand(0))));
            return code.isEmpty() ? end : code.getFirst();
        }

        /** A move between lanes reads its own result's register, so machine code does not show that it is unused. */
        void eraseUnusedOriginals(Set<Instruction> starts) {
            originals.removeAll(starts);
            originals.removeAll(variables.keySet());
            Deque<Value> pending = new ArrayDeque<>(originals);
            while (!pending.isEmpty()) {
                if (pending.removeLast() instanceof Instruction original
                        && !original.hasUses()
                        && originals.remove(original)) {
                    pending.addAll(original.operands());
                    original.erase();
                }
            }
        }

        /** The first operand of {@code set.inactive} matters only in active lanes. */
        private static int firstWideOperand(Instruction instruction) {
            return setsInactiveLanes(instruction) ? 1 : 0;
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

        private boolean canRepeatAt(Instruction instruction, Instruction end) {
            if (instruction.is(Opcode.LOAD) || instruction.is(Opcode.FREEZE)) {
                return kept.containsKey(instruction) && kept.get(instruction) == variables.get(end);
            }
            if (instruction.isConvergent()) {
                return instruction.block() == end.block()
                        && !instruction.mayReadMemory()
                        && !instruction.hasSideEffects()
                        && !endsRegion(instruction);
            }
            return instruction.isSpeculatable() && !instruction.is(Opcode.PHI) && !instruction.mayReadMemory();
        }

        /** A uniform value may be in a VGPR, whose inactive lanes do not hold it. A lane mask enters as a number. */
        private Value enter(Value value, Builder b, List<Instruction> code) {
            if (!(value instanceof LocalValue)) {
                return value;
            }
            boolean isKept = value instanceof Instruction instruction && widened.contains(instruction);
            Value number = isKept ? read(keep((Instruction) value), numberType(value), b) : asNumber(value, b);
            if (isKept) {
                code.add((Instruction) number);
            }
            if (divergence.isUniform(value)) {
                number = b.intrinsic(Intrinsic.AMDGCN_READFIRSTLANE, number.type(), number);
                if (isKept) {
                    code.add((Instruction) number);
                }
            }
            if (value.type() != Type.I1) {
                return number;
            }
            code.add(b.icmp(Predicate.NE, number, 0));
            return code.getLast();
        }

        private static Type numberType(Value value) {
            return value.type() == Type.I1 ? Type.I32 : value.type();
        }

        private static Value asNumber(Value value, Builder b) {
            return value.type() == Type.I1 ? b.zext(value, Type.I32) : value;
        }

        private Variable keep(Instruction value) {
            Variable variable = kept.get(value);
            if (variable != null) {
                return variable;
            }
            boolean isPlain =
                    value.is(Opcode.LOAD) ? value.isSimple() : !value.mayReadMemory() && !value.hasSideEffects();
            if (!isPlain
                    || value.type().isAggregate()
                    || (value.is(Opcode.CALL) && !value.intrinsic().isKnown())) {
                throw value.error("this cannot be part of a whole-wave computation");
            }
            variable = new Variable(variableCount++);
            kept.put(value, variable);
            if (value.is(Opcode.PHI)) {
                keepPhi(value, variable);
            } else {
                write(variable, value, Builder.after(value));
            }
            return variable;
        }

        /** Each active lane has come its own way. The others take the value of the edge that the wave passed last. */
        private void keepPhi(Instruction phi, Variable variable) {
            Variable arriving = new Variable(variableCount++);
            Type type = numberType(phi);
            Instruction own = Builder.before(phi).phi(type);
            for (int edge = 0; edge < phi.operandCount(); edge++) {
                Block from = phi.incomingBlock(edge);
                own.addIncoming(write(arriving, phi.operand(edge), Builder.before(from.terminator())), from);
            }
            Builder b = Builder.before(phi.block().firstNonPhi());
            write(variable, b.intrinsic(Intrinsic.AMDGCN_SET_INACTIVE, type, own, read(arriving, type, b)), b);
        }

        private Instruction read(Variable variable, Type type, Builder b) {
            Instruction read = b.intrinsic(Intrinsic.AMDGCN_SET_INACTIVE, type, b.poison(type), b.poison(type));
            variables.put(read, variable);
            return read;
        }

        private Instruction write(Variable variable, Value value, Builder b) {
            Instruction end = b.intrinsic(Intrinsic.AMDGCN_STRICT_WWM, numberType(value), asNumber(value, b));
            variables.put(end, variable);
            ends.add(end);
            return end;
        }
    }
}
