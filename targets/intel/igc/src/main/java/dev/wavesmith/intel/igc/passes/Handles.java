package dev.wavesmith.intel.igc.passes;

import dev.wavesmith.intel.igc.builtins.GenIsa;
import dev.wavesmith.intel.igc.metadata.Binding;
import dev.wavesmith.intel.igc.metadata.ImplicitArgument;
import dev.wavesmith.intel.igc.metadata.ImplicitKind;
import dev.wavesmith.intel.igc.metadata.ResourceKind;
import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;

/**
 * Turns the image and sampler operands of a builtin into the pointers that intrinsics take. A bound resource is known
 * when compiling, and its address space says which it is. A bindless one is an offset into a heap, known only later.
 */
final class Handles {
    private final BuiltinCallSite site;

    Handles(BuiltinCallSite site) {
        this.site = site;
    }

    /** Returns the handle of the image that is the call's first operand. */
    Value image() {
        if (isBindless()) {
            return bindless(0, ResourceKind.BINDLESS, "bindless_img");
        }
        Binding binding = binding(0);
        ResourceKind kind = binding.kind();
        Instruction handle = site.intrinsic(
                GenIsa.GET_BUFFER_POINTER,
                pointer(kind, binding.index()),
                site.i32(binding.index()),
                site.i32(kind.bufferType()));
        return site.named(handle, site.call().name());
    }

    /** Returns the second resource that sampler messages take for feedback, which OpenCL has no use for. */
    Value pairedResource() {
        int index = isBindless() ? ResourceKind.BINDLESS_INDEX : binding(0).index();
        return site.builder().undef(pointer(ResourceKind.READABLE, index));
    }

    /** Returns the handle of the sampler that is the call's second operand. */
    Value sampler() {
        Value origin = site.origin(1);
        if (isBindless()) {
            return origin instanceof ConstantInt constant
                    ? bindlessInlineSampler(constant)
                    : bindless(1, ResourceKind.BINDLESS_SAMPLER, "bindless_sampler");
        }
        int index = origin instanceof ConstantInt constant
                ? site.metadata().of(site.call().function()).allocateSampler((int) constant.unsignedValue())
                : binding(1, "sampler").index();
        return site.builder().zero(site.module().pointerTo(Type.I32, ResourceKind.SAMPLER.addressSpace(index)));
    }

    /** The runtime puts a constant sampler on the heap, and passes its offset. */
    private Value bindlessInlineSampler(ConstantInt constant) {
        int value = (int) constant.unsignedValue();
        Argument offset = site.caller().argument(new ImplicitArgument(ImplicitKind.INLINE_SAMPLER, value));
        if (offset == null) {
            throw site.error("uses a constant sampler with a bindless image, which needs an implicit argument; "
                    + "run --igc-image-func-analysis and --igc-add-implicit-args first");
        }
        site.metadata().of(site.call().function()).allocateSampler(value);
        Type type = pointer(ResourceKind.BINDLESS_SAMPLER, ResourceKind.BINDLESS_INDEX);
        Value marked = site.builder().or(offset, ResolveSampledImages.BINDLESS_SAMPLER_BIT);
        return site.named(site.builder().intToPtr(marked, type), "bindless_sampler");
    }

    /** A 64-bit handle that the program loads from memory is bindless whatever the module's mode. */
    boolean isBindless() {
        return site.metadata().usesBindlessImages()
                || (site.origin(0) instanceof Instruction origin
                        && origin.is(Opcode.LOAD)
                        && origin.type() == Type.I64);
    }

    Binding binding(int operand) {
        return binding(operand, "image");
    }

    private Binding binding(int operand, String noun) {
        Argument argument = argument(operand, noun);
        Binding binding = site.caller().binding(argument);
        if (!binding.exists()) {
            throw site.error("takes its " + noun + " from " + argument + ", which has no binding in argAllocMDList; "
                    + "run --igc-resource-allocator first");
        }
        return binding;
    }

    Argument argument(int operand, String noun) {
        if (site.origin(operand) instanceof Argument argument) {
            return argument;
        }
        throw site.error("is given " + (noun.equals("image") ? "an " : "a ") + noun
                + " that cannot be traced to one argument of " + site.call().function());
    }

    private Value bindless(int operand, ResourceKind kind, String name) {
        Value offset = site.operand(operand);
        Type type = pointer(kind, ResourceKind.BINDLESS_INDEX);
        site.require(offset.type().isInteger() || offset.type().isPointer(), "a handle as operand " + (operand + 1));
        Opcode cast = offset.type().isInteger() ? Opcode.INTTOPTR : Opcode.ADDRSPACECAST;
        return site.named(site.builder().cast(cast, offset, type), name);
    }

    private Type pointer(ResourceKind kind, int index) {
        return site.module().pointerTo(Type.FLOAT, kind.addressSpace(index));
    }
}
