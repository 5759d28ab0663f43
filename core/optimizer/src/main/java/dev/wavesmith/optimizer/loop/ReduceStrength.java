package dev.wavesmith.optimizer.loop;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.analysis.ControlFlow;
import dev.wavesmith.ir.analysis.DominatorTree;
import dev.wavesmith.ir.analysis.Loop;
import dev.wavesmith.ir.analysis.ReversePostOrder;
import dev.wavesmith.ir.pass.FunctionPass;
import dev.wavesmith.optimizer.analysis.Analyses;
import dev.wavesmith.optimizer.analysis.Costs;
import dev.wavesmith.optimizer.analysis.LinearForms;
import dev.wavesmith.optimizer.analysis.Patterns;
import dev.wavesmith.optimizer.analysis.Recurrence;
import dev.wavesmith.optimizer.analysis.TargetModel;
import dev.wavesmith.optimizer.fold.Simplifier;
import java.util.Objects;

/**
 * Steps a pointer through a loop in place of computing it from the loop's counter each time, where that saves a
 * multiplication or several wide operations. Expects the byte offsets of {@code LowerAddressArithmetic} and hoisted
 * invariants, and leaves dead code behind.
 */
public final class ReduceStrength implements FunctionPass {
    /** Each pointer takes registers throughout the loop. */
    private static final int MAX_POINTERS = 4;

    /** In the units of {@link Costs}: more than an extension and a shift, which selection does well enough. */
    private static final int MIN_SAVING = 4;

    /** Room for the products and sums of an index in two dimensions; nothing is remembered. */
    private static final int MAX_DEPTH = 6;

    @Override
    public void run(Function function) {
        ReversePostOrder order = ControlFlow.of(function).order();
        if (!order.hasCycle()) {
            return;
        }
        DominatorTree dominators = ControlFlow.of(function).dominators();
        Analyses analyses = Analyses.of(function, TargetModel.GENERIC);
        for (Loop loop : ControlFlow.of(function).loops().loops()) {
            Block preheader = loop.preheader();
            if (preheader != null && loop.children().isEmpty() && loop.header().predecessorCount() == 2) {
                new Reduction(loop, preheader, analyses).run(dominators);
            }
        }
    }

    private static final class Reduction {
        private final Loop loop;
        private final Block preheader;
        private final Block latch;
        private final LinearForms forms;
        private final Builder b;
        private final Simplifier simplifier;

        Reduction(Loop loop, Block preheader, Analyses analyses) {
            this.forms = analyses.forms();
            this.loop = loop;
            this.preheader = preheader;
            this.latch = loop.latches().getFirst();
            this.b = Builder.before(preheader.terminator());
            this.simplifier = new Simplifier(b.module(), analyses.knownBits());
        }

        void run(DominatorTree dominators) {
            int pointers = 0;
            for (Block block : loop.blocks()) {
                if (!dominators.dominates(block, latch)) {
                    continue;
                }
                for (Instruction gep : block) {
                    if (pointers < MAX_POINTERS
                            && isByteOffset(gep)
                            && isAffine(gep.operand(1), 0, 0)
                            && saving(gep.operand(1)) >= MIN_SAVING
                            && isAccessedHere(gep)) {
                        reduce(gep);
                        pointers++;
                    }
                }
            }
        }

        private boolean isByteOffset(Instruction gep) {
            return gep.opcode() == Opcode.GETELEMENTPTR
                    && gep.type().isPointer()
                    && gep.sourceType() == Type.I8
                    && gep.operandCount() == 2
                    && loop.isInvariant(gep.operand(0))
                    && !loop.isInvariant(gep.operand(1))
                    && gep.operand(1).type() == b.indexType(gep.type());
        }

        /** An access in every iteration shows that the address is not poison, so that no promise not to wrap is broken. */
        private static boolean isAccessedHere(Instruction gep) {
            for (Instruction user : gep.users()) {
                Instruction access = user.opcode() == Opcode.GETELEMENTPTR && user.hasOneUse() ? user.user(0) : user;
                if (access.opcode().isMemoryAccess()
                        && access.block() == gep.block()
                        && access.pointer() == (access == user ? gep : user)) {
                    return true;
                }
            }
            return false;
        }

        /** Whether a value grows by the same amount in each iteration, by operations that all have these flags. */
        private boolean isAffine(Value value, int flags, int depth) {
            if (loop.isInvariant(value)) {
                return true;
            }
            Instruction instruction = (Instruction) value;
            if (instruction.opcode() == Opcode.PHI) {
                return Recurrence.of(instruction, loop, forms) instanceof Recurrence counter
                        && (flags == 0
                                || (counter.next().has(flags)
                                        && counter.next().is(Opcode.ADD)
                                        && counter.next().operand(0) == instruction));
            }
            return depth < MAX_DEPTH
                    && switch (instruction.opcode()) {
                        case SEXT, ZEXT ->
                            flags == 0
                                    && isAffine(
                                            instruction.operand(0),
                                            isSigned(instruction) ? Flags.NSW : Flags.NUW,
                                            depth + 1);
                        case ADD, SUB ->
                            instruction.has(flags)
                                    && isAffine(instruction.operand(0), flags, depth + 1)
                                    && isAffine(instruction.operand(1), flags, depth + 1);
                        case MUL ->
                            instruction.has(flags)
                                    && loop.isInvariant(instruction.operand(1 - varying(instruction)))
                                    && isAffine(instruction.operand(varying(instruction)), flags, depth + 1);
                        case SHL ->
                            instruction.has(flags)
                                    && Patterns.shiftAmount(instruction, Opcode.SHL) >= 0
                                    && isAffine(instruction.operand(0), flags, depth + 1);
                        default -> false;
                    };
        }

        private static boolean isSigned(Instruction extension) {
            return extension.opcode() == Opcode.SEXT || extension.has(Flags.NNEG);
        }

        private int varying(Instruction binary) {
            return loop.isInvariant(binary.operand(0)) ? 1 : 0;
        }

        /** The cost of what only this offset needs. */
        private int saving(Value value) {
            if (loop.isInvariant(value)
                    || !(value instanceof Instruction instruction)
                    || instruction.opcode() == Opcode.PHI
                    || !instruction.hasOneUse()) {
                return 0;
            }
            int saving = Costs.of(instruction);
            for (int i = 0; i < instruction.operandCount(); i++) {
                saving += saving(instruction.operand(i));
            }
            return saving;
        }

        private void reduce(Instruction gep) {
            b.placeBefore(preheader.terminator()).locateAt(gep);
            Value first = folded(b.pointerAdd(gep.operand(0), start(gep.operand(1))));
            Value step = step(gep.operand(1), gep.operand(1).type(), Opcode.SEXT);
            Instruction pointer = b.placeBefore(loop.header().first()).phi(gep.type());
            pointer.addIncoming(first, preheader);
            pointer.addIncoming(b.placeBefore(latch.terminator()).pointerAdd(pointer, step), latch);
            gep.replaceWith(pointer);
        }

        /** The value in the first iteration. */
        private Value start(Value value) {
            if (loop.isInvariant(value) || !(value instanceof Instruction instruction)) {
                return value;
            }
            if (instruction.opcode() == Opcode.PHI) {
                return instruction.incomingValue(preheader);
            }
            Value[] operands = new Value[instruction.operandCount()];
            for (int i = 0; i < operands.length; i++) {
                operands[i] = start(instruction.operand(i));
            }
            return folded(b.insert(instruction.copy(instruction.type(), operands)));
        }

        /** What one iteration adds to the value, once that is extended to the given type. */
        private Value step(Value value, Type type, Opcode extension) {
            if (loop.isInvariant(value) || !(value instanceof Instruction instruction)) {
                return b.zero(type);
            }
            return folded(
                    switch (instruction.opcode()) {
                        case PHI ->
                            b.cast(
                                    extension,
                                    Objects.requireNonNull(Recurrence.of(instruction, loop, forms))
                                            .step(),
                                    type);
                        case SEXT, ZEXT ->
                            step(instruction.operand(0), type, isSigned(instruction) ? Opcode.SEXT : Opcode.ZEXT);
                        case MUL ->
                            b.mul(
                                    step(instruction.operand(varying(instruction)), type, extension),
                                    folded(b.cast(extension, instruction.operand(1 - varying(instruction)), type)));
                        case SHL ->
                            b.shl(
                                    step(instruction.operand(0), type, extension),
                                    Patterns.shiftAmount(instruction, Opcode.SHL));
                        default ->
                            b.binary(
                                    instruction.opcode(),
                                    step(instruction.operand(0), type, extension),
                                    step(instruction.operand(1), type, extension));
                    });
        }

        /** Most counters start at 0 and step by 1. */
        private Value folded(Value value) {
            return value instanceof Instruction instruction
                    ? Objects.requireNonNullElse(simplifier.simplify(instruction), value)
                    : value;
        }
    }
}
