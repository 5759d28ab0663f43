package dev.wavesmith.intel.compiler.portable;

import dev.wavesmith.intel.compiler.lower.GuardedCopies;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Value;
import dev.wavesmith.optimizer.legalize.Expansion;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A message names its image and its sampler by constants. Where phis or selections choose among several, there is an
 * access for each that they may choose, behind a branch. So the work-items of a thread need not agree.
 */
public final class XeImageBinding implements Expansion.OfCalls {
    @Override
    public @Nullable Value expand(Builder b, Instruction call) {
        int handles = switch (call.intrinsic()) {
            case XE_IMAGE_SAMPLE -> 2;
            case XE_IMAGE_FETCH, XE_IMAGE_LOAD, XE_IMAGE_STORE -> 1;
            default -> 0;
        };
        for (int index = 0; index < handles; index++) {
            if (!(call.operand(index) instanceof ConstantInt)) {
                return branchOn(b, call, index);
            }
        }
        return null;
    }

    private static Value branchOn(Builder b, Instruction call, int index) {
        Value entry = b.freeze(call.operand(index));
        Value result = call.type().isVoid() ? entry : b.poison(call.type());
        for (ConstantInt choice : choices(call.operand(index))) {
            result = GuardedCopies.insert(
                    b,
                    call,
                    b.icmp(Predicate.EQ, entry, choice),
                    "image",
                    result,
                    copy -> copy.setOperand(index, choice));
        }
        return result;
    }

    private static List<ConstantInt> choices(Value entry) {
        List<Value> sources = new ArrayList<>(List.of(entry));
        Set<Value> seen = new HashSet<>(sources);
        for (int next = 0; next < sources.size(); next++) {
            if (sources.get(next) instanceof Instruction choice) {
                choice.operands().stream()
                        .skip(choice.is(Opcode.SELECT) ? 1 : 0)
                        .filter(seen::add)
                        .forEach(sources::add);
            }
        }
        return sources.stream()
                .filter(ConstantInt.class::isInstance)
                .map(ConstantInt.class::cast)
                .toList();
    }
}
