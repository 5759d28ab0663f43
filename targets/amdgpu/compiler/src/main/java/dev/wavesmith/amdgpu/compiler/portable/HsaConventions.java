package dev.wavesmith.amdgpu.compiler.portable;

import dev.wavesmith.codegen.portable.KernelConventions;
import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.Attribute;
import dev.wavesmith.ir.AttributeList;
import dev.wavesmith.ir.AttributeSet;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.CallingConvention;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Triple;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.internal.AmdgpuSpace;
import java.util.ArrayList;
import java.util.List;

/** Portable kernels on an AMD GPU run under HSA. */
public final class HsaConventions implements KernelConventions {
    private static final Triple HSA = new Triple("amdgcn-amd-amdhsa");

    @Override
    public String device() {
        return "an AMD GPU";
    }

    @Override
    public Triple triple() {
        return HSA;
    }

    @Override
    public DataLayout layout(boolean padsPointers) {
        DataLayout plain = DataLayout.of(HSA);
        return padsPointers
                ? DataLayout.parse(
                        plain.toString().replace("p3:32:32", "p3:32:64").replace("p5:32:32", "p5:32:64"))
                : plain;
    }

    @Override
    public CallingConvention kernelConvention() {
        return CallingConvention.AMDGPU_KERNEL;
    }

    /** A kernel finds a struct in its argument segment. */
    @Override
    public void receiveStruct(Argument argument, Type type) {
        Function kernel = argument.function();
        List<Type> parameters = new ArrayList<>(kernel.functionType().parameters());
        Builder b = Builder.before(kernel.entry().first());
        long alignment = argument.attributes().alignmentOr(b.dataLayout().alignment(type));
        Instruction copy = b.alloca(type).setAlignment(alignment);
        argument.replaceAllUsesWith(copy);
        parameters.set(argument.index(), b.types().pointer(AmdgpuSpace.CONSTANT));
        kernel.setValueType(b.types().function(Type.VOID, parameters, false));
        AttributeSet aligned = AttributeSet.of(Attribute.of("align", alignment));
        kernel.setAttributeList(
                kernel.attributeList().withParameter(argument.index(), aligned.with(Attribute.of("byref", type))));
        b.intrinsic(
                        Intrinsic.MEMCPY,
                        Type.VOID,
                        copy,
                        argument,
                        b.i64(b.dataLayout().allocationSize(type)),
                        b.bool(false))
                .setAttributeList(AttributeList.EMPTY.withParameter(0, aligned).withParameter(1, aligned));
    }
}
