package dev.wavesmith.intel.compiler.portable;

import dev.wavesmith.intel.compiler.abi.KernelHandles;
import dev.wavesmith.intel.isa.zebin.PayloadArgument.Kind;
import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.optimizer.legalize.Expansion;
import org.jspecify.annotations.Nullable;

/**
 * Finds what the runtime passes beside a handle, by following the handle back to a parameter or an inline sampler. The
 * property {@link #ENTRY} is its place in its table; for an inline sampler, the complement of its flags.
 */
public final class ResolveImageProperties implements Expansion.OfCalls {
    static final Kind ENTRY = Kind.ARG_BYPOINTER;

    @Override
    public @Nullable Value expand(Builder b, Instruction call) {
        if (!call.is(Intrinsic.XE_IMAGE_PROPERTY) || !(call.operand(1) instanceof ConstantInt kind)) {
            return null;
        }

        Kind wanted = Kind.values()[(int) kind.unsignedValue()];
        return TracedChoice.of(call, call.operand(0), Type.I32, handle -> property(call, handle, wanted));
    }

    private static Value property(Instruction call, Value handle, Kind kind) {
        Builder b = Builder.before(call.function().entry().first());
        if (handle instanceof Argument argument && KernelHandles.typeOf(argument) != null) {
            return kind == ENTRY
                    ? b.i32(KernelHandles.entryOf(argument))
                    : XePrimitives.payload(b, Type.I32, kind, argument.index(), 0);
        }
        if (handle instanceof Instruction source
                && source.is(Intrinsic.XE_INLINE_SAMPLER)
                && source.operand(0) instanceof ConstantInt constant) {
            int flags = (int) constant.signedValue();
            return b.i32(kind == ENTRY ? ~flags : KernelHandles.needsSnapping(flags) ? -1 : 0);
        }
        if (handle instanceof Constant) {
            return b.poison(Type.I32);
        }
        throw call.error(
                "on Xe2, an image or a sampler must come from a kernel's parameter of that type, and not through memory");
    }
}
