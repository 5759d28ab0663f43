package dev.wavesmith.intel.compiler.portable;

import dev.wavesmith.codegen.portable.KernelConventions;
import dev.wavesmith.intel.compiler.mir.KernelResources;
import dev.wavesmith.intel.isa.zebin.PayloadArgument;
import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.CallingConvention;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Triple;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;

/** Xe numbers its address spaces as SPIR does. Pointers to private and to local memory are offsets of 32 bits. */
public final class XeConventions implements KernelConventions {
    private static final Triple SPIR = new Triple("spir64-unknown-unknown");

    @Override
    public String device() {
        return "an Intel GPU";
    }

    @Override
    public Triple triple() {
        return SPIR;
    }

    @Override
    public DataLayout layout(boolean padsPointers) {
        return DataLayout.parse(DataLayout.of(SPIR) + "-p:32:64-p1:64:64-p2:64:64-p3:32:64-p4:64:64");
    }

    @Override
    public CallingConvention kernelConvention() {
        return CallingConvention.SPIR_KERNEL;
    }

    /** The struct comes in registers. The optimizer removes the copy unless an index is computed. */
    @Override
    public void receiveStruct(Argument pointer, Type struct) {
        Builder b = Builder.before(pointer.function().entry().first());
        long words = Math.ceilDiv(b.dataLayout().allocationSize(struct), Integer.BYTES);
        if (words * Integer.BYTES > KernelResources.MOST_ARGUMENT_BYTES) {
            throw pointer.function()
                    .error("a kernel's arguments may take " + KernelResources.MOST_ARGUMENT_BYTES + " bytes on Xe2");
        }
        long alignment =
                Math.max(pointer.attributes().alignmentOr(b.dataLayout().alignment(struct)), Integer.BYTES);
        Instruction copy = b.alloca(b.types().array(Type.I32, words)).setAlignment(alignment);
        pointer.replaceAllUsesWith(copy);
        for (int offset = 0; offset < words * Integer.BYTES; offset += Integer.BYTES) {
            Value word = XePrimitives.payload(b, Type.I32, PayloadArgument.Kind.ARG_BYVALUE, pointer.index(), offset);
            b.store(word, b.pointerAdd(copy, offset), DataLayout.alignmentAt(alignment, offset));
        }
    }
}
