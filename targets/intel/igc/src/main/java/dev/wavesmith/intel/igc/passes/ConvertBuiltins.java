package dev.wavesmith.intel.igc.passes;

import dev.wavesmith.intel.igc.IgcCompilation;
import dev.wavesmith.intel.igc.builtins.GenIsa;
import dev.wavesmith.intel.igc.builtins.IgcBuiltin.Ballot;
import dev.wavesmith.intel.igc.builtins.IgcBuiltin.Direct;
import dev.wavesmith.intel.igc.builtins.IgcBuiltin.ImageOperation;
import dev.wavesmith.intel.igc.builtins.IgcBuiltin.ImageQuery;
import dev.wavesmith.intel.igc.builtins.IgcBuiltin.MemoryCopy;
import dev.wavesmith.intel.igc.builtins.IgcBuiltin.MotionEstimate;
import dev.wavesmith.intel.igc.builtins.IgcBuiltin.Portable;
import dev.wavesmith.intel.igc.metadata.IgcMetadata;
import dev.wavesmith.ir.Attribute;
import dev.wavesmith.ir.AttributeList;
import dev.wavesmith.ir.AttributeSet;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * Turns image builtins, and those that only rename an instruction, into intrinsics. Expects resources to be allocated.
 * As in IGC, it passes over a function unless both {@code !igc.functions} and {@code FuncMD} list it.
 */
final class ConvertBuiltins {
    private ConvertBuiltins() {}

    static void run(IgcCompilation compilation) {
        IgcMetadata metadata = compilation.metadata();
        for (Function function : compilation.module().definitions()) {
            if (metadata.isListed(function) && metadata.hasEntry(function)) {
                BuiltinCallSite.in(function, compilation).forEach(ConvertBuiltins::convert);
            }
        }
    }

    private static void convert(BuiltinCallSite site) {
        switch (site.builtin()) {
            case ImageOperation access -> new ImageMessages(site, access.shape()).lower(access.access());
            case ImageQuery query -> askHardware(site, query);
            case Direct direct -> site.replaceBy(direct.intrinsic(), site.call().arguments());
            case Portable portable -> portable(site, portable);
            case Ballot ballot -> ballot(site, ballot);
            case MemoryCopy _ -> copy(site);
            case MotionEstimate estimate -> estimateMotion(site, estimate);
            default -> {}
        }
    }

    /** Leaves a query that the runtime answers, which is cheaper, to the pass that resolves those. */
    private static void askHardware(BuiltinCallSite site, ImageQuery query) {
        Handles handles = new Handles(site);
        if (!query.isKnownToHardware() || (!handles.isBindless() && ImageQueries.answer(site, query) != null)) {
            return;
        }
        Type sizes = site.module().types().vector(Type.I32, 4);
        Value level = site.i32(0);
        Value answer = site.intrinsic(GenIsa.RESOURCE_INFO, sizes, handles.image(), level);
        site.replace(site.builder().extractElement(answer, query.lane()));
    }

    private static void portable(BuiltinCallSite site, Portable portable) {
        boolean countsBits = portable.intrinsic() == Intrinsic.CTPOP;
        Type scalar = site.type().scalar();
        site.require(
                countsBits ? scalar.isInteger() : scalar.isFloat(),
                countsBits ? "an integer result" : "a floating-point result");
        Value[] operands = new Value[portable.operands()];
        for (int i = 0; i < operands.length; i++) {
            operands[i] = site.operand(i, site.type());
        }
        Value result = site.builder().intrinsic(portable.intrinsic(), site.type(), operands);
        site.replace(site.named(result, site.call().name()));
    }

    private static void ballot(BuiltinCallSite site, Ballot ballot) {
        site.require(site.operand(0).type().isInteger(), "an integer as operand 1");
        List<Value> operands = new ArrayList<>(site.call().arguments());
        operands.set(0, site.builder().trunc(site.operand(0), Type.I1));
        operands.add(ResolveSubGroups.withoutHelperLanes(site));
        site.replaceBy(ballot.intrinsic(), operands);
    }

    private static void copy(BuiltinCallSite site) {
        if (!(site.operand(3) instanceof ConstantInt alignment) || Long.bitCount(alignment.unsignedValue()) != 1) {
            throw site.error("needs a constant power of two as its alignment");
        }
        site.require(site.operand(2).type().isInteger(), "an integer as operand 3");
        Builder builder = site.builder();
        Instruction copy = builder.intrinsic(
                Intrinsic.MEMCPY, Type.VOID, bytes(site, 0), bytes(site, 1), site.operand(2), builder.bool(false));
        AttributeSet aligned = AttributeSet.of(Attribute.of("align", alignment.unsignedValue()));
        copy.setAttributeList(AttributeList.EMPTY.withParameter(0, aligned).withParameter(1, aligned));
        site.replace(copy);
    }

    private static Value bytes(BuiltinCallSite site, int operand) {
        Value pointer = site.pointer(operand);
        return site.builder()
                .bitcast(
                        pointer, site.module().pointerTo(Type.I8, pointer.type().addressSpace()));
    }

    private static void estimateMotion(BuiltinCallSite site, MotionEstimate estimate) {
        List<Value> operands = new ArrayList<>(site.call().arguments());
        int end = estimate.firstImage() + estimate.images();
        for (int i = estimate.firstImage(); i < end; i++) {
            operands.set(i, site.i32(new Handles(site).binding(i).index()));
        }
        if (estimate.takesSampler()) {
            site.require(end < operands.size(), "a sampler after its images");
            operands.remove(end);
            site.metadata().of(site.call().function()).markInlineMotionSamplers();
        }
        site.replaceBy(estimate.intrinsic(), operands);
    }
}
