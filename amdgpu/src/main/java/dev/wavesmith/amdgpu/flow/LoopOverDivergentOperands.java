package dev.wavesmith.amdgpu.flow;

import static java.util.Objects.requireNonNull;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.BufferAccess;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.ImageAccess;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * Makes uniform the operands that the hardware takes only from SGPRs: descriptors, scalar offsets, and the target of a
 * call. Where one is divergent, its instruction goes into a loop that serves, in each round, the lanes that agree with
 * the first active one.
 *
 * <p>Expects and keeps simplified loops and loop-closed SSA.
 */
public final class LoopOverDivergentOperands {
    private static final int[] NONE = {};

    private LoopOverDivergentOperands() {}

    /** Returns the divergence of the function as it is afterwards. */
    public static Divergence run(Function function) {
        Divergence divergence = new Divergence(function);
        List<Instruction> offenders = new ArrayList<>();
        List<int[]> operands = new ArrayList<>();
        IdentityHashMap<Value, int[]> byCallee = new IdentityHashMap<>();
        for (Instruction call : function.instructions(Opcode.CALL)) {
            int[] divergent = divergentAmong(call, scalarOperands(call, byCallee), divergence);
            if (divergent.length > 0) {
                offenders.add(call);
                operands.add(divergent);
            }
        }
        for (int index = 0; index < offenders.size(); index++) {
            wrap(offenders.get(index), operands.get(index));
        }
        return offenders.isEmpty() ? divergence : new Divergence(function);
    }

    private static int[] scalarOperands(Instruction call, IdentityHashMap<Value, int[]> byCallee) {
        if (!call.intrinsic().isImage() && !call.intrinsic().isBuffer()) {
            if (call.is(Intrinsic.AMDGCN_S_BUFFER_LOAD)) {
                return new int[] {0};
            }
            return call.calledFunction() == null ? new int[] {call.operandCount() - 1} : NONE;
        }
        return byCallee.computeIfAbsent(call.callee(), _ -> descriptorOperands(call));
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

    private static int[] divergentAmong(Instruction instruction, int[] candidates, Divergence divergence) {
        int[] found = NONE;
        for (int index : candidates) {
            if (divergence.isDivergent(instruction.operand(index))) {
                found = Arrays.copyOf(found, found.length + 1);
                found[found.length - 1] = index;
            }
        }
        return found;
    }

    private static void wrap(Instruction instruction, int[] operands) {
        Block preheader = instruction.block();
        Block header = preheader.splitBefore(instruction, "");
        Block body = header.splitBefore(instruction, "");
        Block latch = body.splitBefore(requireNonNull(instruction.next()), "");
        Block exit = latch.splitBefore(latch.first(), "");
        header.terminator().erase();
        latch.terminator().erase();

        Builder builder = Builder.atEnd(header).locateAt(instruction);
        Value isServed = builder.bool(true);
        for (int index : operands) {
            Value own = instruction.operand(index);
            Value first = builder.intrinsic(Intrinsic.AMDGCN_READFIRSTLANE, own.type(), own);
            isServed = builder.and(equal(builder, own, first), isServed);
            instruction.setOperand(index, first);
        }
        builder.condBr(isServed, body, latch);

        if (instruction.hasUses()) {
            Instruction result = builder.placeBefore(exit.first()).phi(instruction.type());
            instruction.replaceAllUsesWith(result);
            Instruction ofRound = builder.placeAtEnd(latch).phi(instruction.type());
            ofRound.addIncoming(instruction, body).addIncoming(builder.poison(instruction.type()), header);
            result.addIncoming(ofRound, latch);
        }
        builder.placeAtEnd(latch).condBr(isServed, exit, header);
    }

    private static Value equal(Builder builder, Value left, Value right) {
        if (!left.type().isVector() && builder.dataLayout().bits(left.type()) <= Long.SIZE) {
            return builder.icmp(Predicate.EQ, left, right);
        }
        Value leftWords = asWords(builder, left);
        Value rightWords = asWords(builder, right);
        Value all = builder.bool(true);
        for (int word = 0; word < leftWords.type().lanes(); word++) {
            Value leftWord = builder.extractElement(leftWords, word);
            all = builder.and(builder.icmp(Predicate.EQ, leftWord, builder.extractElement(rightWords, word)), all);
        }
        return all;
    }

    private static Value asWords(Builder builder, Value value) {
        int bits = (int) builder.dataLayout().bits(value.type());
        Value plain = value.type().isPointer()
                ? builder.ptrToInt(value, builder.types().integer(bits))
                : value;
        return builder.bitcast(plain, builder.types().vector(Type.I64, bits / Long.SIZE));
    }
}
