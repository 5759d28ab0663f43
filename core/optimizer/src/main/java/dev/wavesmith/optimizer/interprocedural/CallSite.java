package dev.wavesmith.optimizer.interprocedural;

import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.Attribute;
import dev.wavesmith.ir.AttributeList;
import dev.wavesmith.ir.AttributeSet;
import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.analysis.ControlFlow;
import dev.wavesmith.ir.internal.DebugRecord;
import dev.wavesmith.ir.internal.Marker;
import dev.wavesmith.optimizer.controlflow.BlockCopier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Replaces one call with the body of its callee. */
final class CallSite {
    private final Instruction call;
    private final Function callee;
    private final Function caller;

    /** The callee's debug locations, with the call added to their chains of {@code inlinedAt}. */
    private final Map<MetadataNode, MetadataNode> locations = new HashMap<>();

    private final @Nullable MetadataNode callLocation;
    private final List<Instruction> broughtCalls = new ArrayList<>();

    private CallSite(Instruction call) {
        this.call = call;
        this.callee = (Function) call.callee();
        this.caller = call.function();
        MetadataNode location = call.debugLocation();
        this.callLocation = location == null ? null : location.copy();
        if (callLocation != null) {
            callLocation.setDistinct(true);
        }
    }

    /** Whether a function's body means the same inside another. */
    static boolean canInline(Function callee) {
        if (callee.functionType().isVariadic() || callee.linkage().isInterposable()) {
            return false;
        }
        for (Instruction instruction : callee.instructions()) {
            boolean growsStack = instruction.opcode() == Opcode.ALLOCA
                    && (instruction.block() != callee.entry() || !(instruction.operand(0) instanceof ConstantInt));
            if (growsStack
                    || instruction.calledFunction() == callee
                    || instruction.is(Intrinsic.EXPERIMENTAL_CONVERGENCE_ENTRY)) {
                return false;
            }
        }
        return true;
    }

    /** Returns the calls of defined functions that came with the body, in order. */
    static List<Instruction> inline(Instruction call) {
        CallSite site = new CallSite(call);
        site.inline();
        return site.broughtCalls;
    }

    private void inline() {
        BlockCopier copier = new BlockCopier();
        for (Argument argument : callee.arguments()) {
            copier.substitute(argument, passedValue(argument));
        }
        Block head = call.block();
        Block tail = head.splitBefore(call, "");
        List<Block> body = copier.copy(ControlFlow.of(callee).order().blocks(), head);
        copier.declareScopes(head.terminator());
        RestrictedArguments.keepAsScopes(callee, copier, head.terminator());
        head.terminator().setSuccessor(0, body.getFirst());
        Instruction result = call.type().isVoid() ? null : Builder.before(call).phi(call.type());
        for (Block block : body) {
            for (Instruction instruction : block) {
                adopt(instruction);
            }
            Instruction ret = block.terminator();
            if (ret.opcode() == Opcode.RET) {
                if (result != null) {
                    result.addIncoming(ret.operand(0), block);
                }
                Builder.after(ret).br(tail);
                ret.erase();
            }
        }
        if (result != null) {
            call.replaceAllUsesWith(result);
            if (result.operandCount() <= 1) {
                result.replaceWith(
                        result.operandCount() == 1
                                ? result.operand(0)
                                : caller.module().constants().poison(result.type()));
            }
        }
        call.erase();
    }

    /** The callee may write to a {@code byval} argument, so it gets a copy. */
    private Value passedValue(Argument argument) {
        Value value = call.operand(argument.index());
        Type type = argument.attributes().type(Marker.BYVAL);
        if (type == null) {
            return value;
        }
        Builder b = Builder.before(caller.entry().first());
        Instruction copy = b.alloca(type);
        copy.setAlignment(Math.max(copy.alignment(), argument.attributes().alignment()));
        b.placeBefore(call)
                .intrinsic(
                        Intrinsic.MEMCPY,
                        Type.VOID,
                        copy,
                        value,
                        b.i64(b.dataLayout().allocationSize(type)),
                        b.bool(false))
                .setAttributeList(AttributeList.EMPTY
                        .withParameter(0, alignedTo(copy.alignment()))
                        .withParameter(1, alignedTo(argument.attributes().alignment())));
        return b.addrSpaceCast(copy, value.type());
    }

    private static AttributeSet alignedTo(long bytes) {
        return AttributeSet.of(Attribute.of("align", bytes));
    }

    private void adopt(Instruction instruction) {
        instruction.setDebugLocation(
                instruction.debugLocation() == null ? call.debugLocation() : inlined(instruction.debugLocation()));
        if (callLocation == null) {
            instruction.setDebugRecords(List.of());
        }
        for (DebugRecord record : instruction.debugRecords()) {
            record.setLocation(inlined(record.location()));
        }
        if (instruction.opcode() == Opcode.ALLOCA) {
            instruction.moveBefore(caller.entry().first());
        } else if (instruction.opcode() == Opcode.CALL) {
            // It may now be passed the caller's allocas, and the caller goes on after it.
            instruction.setFlags(instruction.flags() & ~(Flags.TAIL | Flags.MUSTTAIL));
            if (instruction.calledFunction() instanceof Function target && !target.isDeclaration()) {
                broughtCalls.add(instruction);
            }
        }
    }

    private @Nullable MetadataNode inlined(@Nullable MetadataNode location) {
        if (callLocation == null) {
            return null;
        }
        List<MetadataNode> chain = new ArrayList<>();
        MetadataNode link = location;
        while (link != null && !locations.containsKey(link)) {
            locations.put(link, callLocation);
            chain.add(link);
            link = link.node("inlinedAt");
        }
        MetadataNode outer = link == null ? callLocation : locations.get(link);
        for (MetadataNode original : chain.reversed()) {
            MetadataNode copy = original.copy();
            copy.setDistinct(original.isDistinct());
            copy.setField("inlinedAt", outer);
            locations.put(original, copy);
            outer = copy;
        }
        return outer;
    }
}
