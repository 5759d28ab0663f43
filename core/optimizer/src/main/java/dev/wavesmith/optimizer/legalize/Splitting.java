package dev.wavesmith.optimizer.legalize;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.LocalValue;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.analysis.ControlFlow;
import dev.wavesmith.ir.analysis.ReversePostOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Replaces the values of illegal types in one function by parts of legal ones. A subclass says what the parts are, and
 * rewrites the instructions that it understands. Any other instruction stays: its result is taken apart right after
 * it, and its operands are put together right before it. Unreachable blocks are deleted.
 */
abstract class Splitting {
    final Builder b;
    private final Function function;
    private final Predicate<Type> illegal;

    // Nearly every type that is asked about is one of these.
    private @Nullable Type lastLegal;
    private @Nullable Type earlierLegal;

    /** By value id. */
    private Value[] @Nullable [] partsOf = {};

    private boolean[] isRewritten = {};
    private final List<Instruction> rewritten = new ArrayList<>();
    private final List<SplitPhi> phis = new ArrayList<>();

    /** The instruction before which the builder stands. */
    private @Nullable Instruction current;

    private record SplitPhi(Instruction original, List<Instruction> pieces) {}

    Splitting(Function function, Predicate<Type> illegal) {
        this.function = function;
        this.illegal = illegal;
        b = new Builder(function.module());
    }

    /** Computes the parts of a constant, an argument, or the result of an instruction that stays. */
    abstract Value[] takeApart(Value value);

    abstract Value putTogether(Value[] parts, Type type);

    /**
     * Handles an instruction that has an illegal result or operand, by calling {@link #define} or by replacing it.
     * Returns false if it has to stay.
     */
    abstract boolean rewrite(Instruction instruction);

    /** The types of the phis that carry a value of this type. */
    abstract List<Type> phiTypes(Type type);

    Value[] intoPhis(Value[] parts, Type type) {
        return parts;
    }

    Value[] outOfPhis(Value[] pieces, Type type) {
        return pieces;
    }

    final boolean isIllegal(Type type) {
        return type != lastLegal && type != earlierLegal && test(type);
    }

    private boolean test(Type type) {
        if (illegal.test(type)) {
            return true;
        }
        earlierLegal = lastLegal;
        lastLegal = type;
        return false;
    }

    final void run() {
        if (!function.mayHaveType(illegal) || !hasWork()) {
            return;
        }
        partsOf = new Value[function.valueIdBound()][];
        isRewritten = new boolean[function.valueIdBound()];
        ReversePostOrder order = ControlFlow.of(function).order();
        for (Block block : function.blocks()) {
            if (!order.isReachable(block)) {
                block.erase();
            }
        }
        for (Block block : order.blocks()) {
            visit(block);
        }
        for (SplitPhi phi : phis) {
            completePhi(phi);
        }
        for (int i = rewritten.size() - 1; i >= 0; i--) {
            Instruction instruction = rewritten.get(i);
            if (instruction.hasUses()) {
                instruction.replaceAllUsesWith(b.poison(instruction.type()));
            }
            instruction.erase();
        }
    }

    private boolean hasWork() {
        for (Block block : function.blocks()) {
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                if (involvesIllegalType(instruction)) {
                    return true;
                }
            }
        }
        return false;
    }

    private boolean involvesIllegalType(Instruction instruction) {
        Type result = instruction.type();
        for (int i = 0; i < instruction.operandCount(); i++) {
            Type type = instruction.operand(i).type();
            if (type != result && isIllegal(type)) {
                return true;
            }
        }
        return isIllegal(result);
    }

    private void moveTo(Instruction instruction) {
        current = instruction;
        b.placeBefore(instruction);
    }

    private void visit(Block block) {
        // What this pass has made is newer than the tables, and is not visited.
        for (Instruction instruction : block) {
            if (instruction.id() < partsOf.length && involvesIllegalType(instruction)) {
                visit(instruction);
            }
        }
    }

    private void visit(Instruction instruction) {
        moveTo(instruction);
        if (instruction.is(Opcode.PHI)) {
            splitPhi(instruction);
        } else if (!rewrite(instruction)) {
            for (int i = 0; i < instruction.operandCount(); i++) {
                instruction.setOperand(i, whole(instruction.operand(i)));
            }
        }
    }

    private void splitPhi(Instruction phi) {
        List<Instruction> pieces = new ArrayList<>();
        for (Type type : phiTypes(phi.type())) {
            pieces.add(b.insert(new Instruction(Opcode.PHI, type)));
        }
        phis.add(new SplitPhi(phi, pieces));
        b.placeAfter(phi);
        define(phi, outOfPhis(pieces.toArray(new Value[0]), phi.type()));
    }

    private void completePhi(SplitPhi phi) {
        Instruction original = phi.original();
        for (int edge = 0; edge < original.operandCount(); edge++) {
            Block from = original.incomingBlock(edge);
            int firstEdge = mayRepeatEdge(from.terminator()) ? original.incomingIndex(from) : edge;
            moveTo(from.terminator());
            Value[] values = firstEdge == edge ? intoPhis(parts(original.operand(edge)), original.type()) : null;
            for (int i = 0; i < phi.pieces().size(); i++) {
                Instruction piece = phi.pieces().get(i);
                piece.addIncoming(values == null ? piece.operand(firstEdge) : values[i], from);
            }
        }
    }

    private static boolean mayRepeatEdge(Instruction terminator) {
        return terminator.is(Opcode.SWITCH)
                || (terminator.is(Opcode.COND_BR) && terminator.successor(0) == terminator.successor(1));
    }

    /** The parts of a value of an illegal type. Only its last user may write to the array. */
    final Value[] parts(Value value) {
        if (!(value instanceof LocalValue local) || local.id() >= partsOf.length) {
            return takeApart(value);
        }
        Value[] parts = partsOf[local.id()];
        if (parts == null) {
            if (local instanceof Instruction definition) {
                b.placeAfter(definition);
            } else {
                b.placeBefore(function.entry().first());
            }
            parts = takeApart(value);
            partsOf[local.id()] = parts;
            b.placeBefore(Objects.requireNonNull(current));
        }
        return parts;
    }

    /** The value in its original type. */
    final Value whole(Value value) {
        return isRewritten(value) ? putTogether(parts(value), value.type()) : value;
    }

    final boolean isRewritten(Value value) {
        return value instanceof Instruction instruction
                && instruction.id() < isRewritten.length
                && isRewritten[instruction.id()];
    }

    /** Says that these parts stand for the result of an instruction, which will be erased. */
    final void define(Instruction instruction, Value... parts) {
        partsOf[instruction.id()] = parts;
        isRewritten[instruction.id()] = true;
        rewritten.add(instruction);
    }
}
