package dev.wavesmith.amdgpu.compiler.flow;

import static java.util.Objects.requireNonNull;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.AmdgpuSpace;
import dev.wavesmith.ir.internal.BufferAccess;
import dev.wavesmith.ir.internal.ImageAccess;
import dev.wavesmith.ir.pass.FunctionPass;
import dev.wavesmith.optimizer.analysis.Analyses;
import dev.wavesmith.optimizer.analysis.Divergence;
import dev.wavesmith.optimizer.analysis.TargetModel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes uniform the operands that the hardware takes only from SGPRs: descriptors, scalar offsets, and the target of a
 * call. Where one is divergent, its instruction goes into a {@link Waterfall}, a loop that serves in each round the lanes
 * that agree with the first active one. For an operand that was loaded from constant memory they need only agree on its
 * address, which is shorter, and it is loaded again straight into SGPRs.
 *
 * <p>Each lane passes through once, so the IR stays straight code, and only selection makes the loop.
 */
public record LoopOverDivergentOperands(TargetModel model) implements FunctionPass {

    /** Reads that share a loop are in flight together, but all their sources and results are live through it. */
    private static final int MOST_READS = 4;

    private static final int MOST_BETWEEN_READS = 24;
    private static final int[] NONE = {};

    @Override
    public void run(Function function) {
        // This is the last pass over the IR, so selection gets dense ids, and the same divergence if nothing changes.
        function.renumber();
        Finder finder = new Finder(Analyses.of(function, model).divergence());
        for (Instruction call : function.instructions(Opcode.CALL)) {
            int[] operands = finder.divergentOperands(call);
            if (operands.length > 0) {
                finder.wrap(finder.withLaterReads(call, operands), operands).mark();
            }
        }
    }

    /** The state for one function. It keeps the divergence up to date. */
    private static final class Finder {
        private final Divergence divergence;
        private final IdentityHashMap<Value, int[]> byCallee = new IdentityHashMap<>();

        Finder(Divergence divergence) {
            this.divergence = divergence;
        }

        private int[] scalarOperands(Instruction call) {
            if (!call.intrinsic().isImage() && !call.intrinsic().isBuffer()) {
                if (call.is(Intrinsic.AMDGCN_S_BUFFER_LOAD)) {
                    return new int[] {0};
                }
                if (call.is(Intrinsic.AMDGCN_IMAGE_BVH_INTERSECT_RAY)
                        || call.is(Intrinsic.AMDGCN_IMAGE_BVH_DUAL_INTERSECT_RAY)
                        || call.is(Intrinsic.AMDGCN_IMAGE_BVH8_INTERSECT_RAY)) {
                    return new int[] {call.argumentCount() - 1};
                }
                return call.calledFunction() == null ? new int[] {call.operandCount() - 1} : NONE;
            }
            int[] operands = byCallee.get(call.callee());
            if (operands == null) {
                operands = descriptorOperands(call);
                byCallee.put(call.callee(), operands);
            }
            return operands;
        }

        private static int[] descriptorOperands(Instruction call) {
            if (call.intrinsic().isBuffer()) {
                BufferAccess buffer = BufferAccess.of(call);
                return new int[] {buffer.resourceArgument(), buffer.scalarOffsetArgument()};
            }
            ImageAccess image = ImageAccess.of(call);
            return image.hasSampler()
                    ? new int[] {image.resourceArgument(), image.samplerArgument()}
                    : new int[] {image.resourceArgument()};
        }

        private int[] divergentOperands(Instruction call) {
            int[] found = NONE;
            for (int index : scalarOperands(call)) {
                if (divergence.isDivergent(call.operand(index))) {
                    found = Arrays.copyOf(found, found.length + 1);
                    found[found.length - 1] = index;
                }
            }
            return found;
        }

        /** The call, and the reads like it that follow with only arithmetic between. */
        private List<Instruction> withLaterReads(Instruction call, int[] operands) {
            List<Instruction> served = new ArrayList<>();
            served.add(call);
            boolean isRead = call.intrinsic().isKnown() && !call.mayWriteMemory();
            Instruction next = isRead ? call.next() : null;
            for (int between = 0; next != null && between < MOST_BETWEEN_READS; next = next.next()) {
                if (served.size() < MOST_READS && isLike(next, call, operands)) {
                    served.add(next);
                    between = 0;
                } else if (isArithmetic(next)) {
                    between++;
                } else {
                    break;
                }
            }
            return served;
        }

        private boolean isLike(Instruction other, Instruction call, int[] operands) {
            if (!other.is(Opcode.CALL)
                    || other.callee() != call.callee()
                    || !Arrays.equals(divergentOperands(other), operands)) {
                return false;
            }
            for (int index : operands) {
                if (other.operand(index) != call.operand(index)) {
                    return false;
                }
            }
            return true;
        }

        /** A lane mask that is made in the loop would hold only the lanes of its last round. */
        private static boolean isArithmetic(Instruction instruction) {
            return instruction.isSpeculatable()
                    && !instruction.isConvergent()
                    && !instruction.mayReadMemory()
                    && instruction.type() != Type.I1
                    && !instruction.type().isAggregate();
        }

        private Waterfall wrap(List<Instruction> served, int[] operands) {
            Instruction call = served.getFirst();
            Instruction before = call.previous();
            Builder builder = Builder.before(call);
            Value[] firsts = new Value[operands.length];
            Value isServed = null;
            for (int at = 0; at < operands.length; at++) {
                Instruction load = constantLoad(call.operand(operands[at]));
                Value own = load == null ? call.operand(operands[at]) : load.pointer();
                firsts[at] = builder.intrinsic(Intrinsic.AMDGCN_READFIRSTLANE, own.type(), own);
                isServed = and(builder, equal(builder, own, firsts[at]), isServed);
            }
            Instruction first = before == null ? call.block().first() : requireNonNull(before.next());
            for (int at = 0; at < operands.length; at++) {
                Instruction load = constantLoad(call.operand(operands[at]));
                Value uniform = load == null ? firsts[at] : builder.insert(load.copy(load.type(), firsts[at]));
                for (Instruction user : served) {
                    user.setOperand(operands[at], uniform);
                }
                if (load != null && !load.hasUses()) {
                    load.erase();
                }
            }
            for (Instruction made = first; made != call; made = requireNonNull(made.next())) {
                divergence.add(made);
            }
            return new Waterfall(first, (Instruction) requireNonNull(isServed), served);
        }
    }

    /** The value, if it is a load of whole dwords that the scalar unit can repeat at any later time. */
    private static @Nullable Instruction constantLoad(Value value) {
        return value instanceof Instruction load
                        && load.is(Opcode.LOAD)
                        && load.isSimple()
                        && load.type().isVector()
                        && load.alignment() >= Integer.BYTES
                        && AmdgpuSpace.isConstant(load.pointer().type().addressSpace())
                ? load
                : null;
    }

    private static Value and(Builder builder, Value condition, @Nullable Value earlier) {
        return earlier == null ? condition : builder.and(condition, earlier);
    }

    private static Value equal(Builder builder, Value left, Value right) {
        if (!left.type().isVector() && builder.dataLayout().bits(left.type()) <= Long.SIZE) {
            return builder.icmp(Predicate.EQ, left, right);
        }
        Value leftWords = asWords(builder, left);
        Value rightWords = asWords(builder, right);
        Value all = null;
        for (int word = 0; word < leftWords.type().lanes(); word++) {
            Value leftWord = builder.extractElement(leftWords, word);
            all = and(builder, builder.icmp(Predicate.EQ, leftWord, builder.extractElement(rightWords, word)), all);
        }
        return requireNonNull(all);
    }

    private static Value asWords(Builder builder, Value value) {
        int bits = (int) builder.dataLayout().bits(value.type());
        Value plain = value.type().isPointer()
                ? builder.ptrToInt(value, builder.types().integer(bits))
                : value;
        return builder.bitcast(plain, builder.types().vector(Type.I64, bits / Long.SIZE));
    }
}
