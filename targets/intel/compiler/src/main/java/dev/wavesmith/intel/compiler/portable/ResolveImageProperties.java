package dev.wavesmith.intel.compiler.portable;

import dev.wavesmith.intel.compiler.abi.KernelParameters;
import dev.wavesmith.intel.isa.zebin.PayloadArgument.Kind;
import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.optimizer.legalize.Expansion;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds what the runtime passes beside a handle, by following the handle back to a parameter or an inline sampler. */
public final class ResolveImageProperties implements Expansion.OfCalls {
    @Override
    public @Nullable Value expand(Builder b, Instruction call) {
        if (!call.is(Intrinsic.XE_IMAGE_PROPERTY) || !(call.operand(1) instanceof ConstantInt kind)) {
            return null;
        }
        return property(call, call.operand(0), Kind.values()[(int) kind.unsignedValue()], new HashMap<>());
    }

    private static Value property(Instruction call, Value handle, Kind kind, Map<Value, Value> known) {
        Builder b = Builder.before(call.function().entry().first());
        if (known.get(handle) instanceof Value property) {
            return property;
        }
        if (handle instanceof Argument argument && argument.function().isKernel()) {
            return XePrimitives.payload(b, Type.I32, kind, argument.index(), 0);
        }
        if (!(handle instanceof Instruction source)) {
            return b.i32(0);
        }
        if (source.is(Intrinsic.XE_PAYLOAD) && source.operand(1) instanceof ConstantInt flags) {
            return b.i32(KernelParameters.needsSnapping((int) flags.signedValue()) ? -1 : 0);
        }
        if (source.is(Opcode.PHI)) {
            Instruction phi = b.placeBefore(source).phi(Type.I32);
            known.put(handle, phi);
            for (int index = 0; index < source.operandCount(); index++) {
                phi.addIncoming(property(call, source.operand(index), kind, known), source.incomingBlock(index));
            }
            return phi;
        }
        Value property = switch (source.opcode()) {
            case ADDRSPACECAST, FREEZE -> property(call, source.operand(0), kind, known);
            case SELECT -> {
                Value first = property(call, source.operand(1), kind, known);
                Value second = property(call, source.operand(2), kind, known);
                yield b.placeBefore(source).select(source.operand(0), first, second);
            }
            default -> throw call.error("on Xe2, an image or a sampler must not come from memory");
        };
        known.put(handle, property);
        return property;
    }
}
