package dev.wavesmith.spirv;

import dev.wavesmith.base.CompileException;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Triple;
import dev.wavesmith.ir.pass.Pass;
import dev.wavesmith.optimizer.controlflow.RemoveUnreachableBlocks;
import dev.wavesmith.optimizer.interprocedural.SeparateKernels;
import dev.wavesmith.optimizer.legalize.ExpandCompoundIntrinsics;
import dev.wavesmith.optimizer.legalize.Legalize;
import dev.wavesmith.spirv.assemble.SpirvEnvironment;
import dev.wavesmith.spirv.format.SpirvModule;
import dev.wavesmith.spirv.grammar.Extension;
import dev.wavesmith.spirv.grammar.Version;
import dev.wavesmith.spirv.prepare.AdoptHandleTypes;
import dev.wavesmith.spirv.prepare.ExpandAddresses;
import dev.wavesmith.spirv.prepare.FlattenLayouts;
import dev.wavesmith.spirv.prepare.HoistAllocas;
import dev.wavesmith.spirv.prepare.OpenClLegality;
import dev.wavesmith.spirv.prepare.OutlineIntrinsics;
import dev.wavesmith.spirv.prepare.WrapConstructors;
import dev.wavesmith.spirv.translate.ModuleTranslator;
import java.util.List;
import java.util.Set;

/** Compiles IR to SPIR-V for OpenCL. The driver will optimize it, so only what SPIR-V cannot say is rewritten. */
final class OpenClPipeline extends SpirvPipeline {
    private final Triple triple;
    private final SpirvEnvironment environment;

    @Override
    List<Pass> passes() {
        return List.of(
                new ExpandCompoundIntrinsics(),
                new WrapConstructors(),
                new SeparateKernels(),
                new AdoptHandleTypes(),
                new RemoveUnreachableBlocks(),
                new OutlineIntrinsics(),
                new ExpandAddresses(),
                new HoistAllocas(),
                new Legalize(new OpenClLegality(environment)),
                new FlattenLayouts());
    }

    /** For a triple such as {@code spirv64v1.4-unknown-unknown}. */
    OpenClPipeline(Triple triple, SpirvEnvironment.Audience audience, Set<Extension> extensions) {
        String architecture = triple.architecture();
        int split = architecture.indexOf('v', "spirv".length());
        int addressBits = switch (split < 0 ? architecture : architecture.substring(0, split)) {
            case "spirv32", "spir" -> Integer.SIZE;
            case "spirv64", "spir64" -> Long.SIZE;
            default ->
                throw new CompileException(
                        "cannot compile for '" + triple + "'; the architecture must be spirv32 or spirv64");
        };
        Version version = split < 0 ? null : version(architecture.substring(split + 1));
        this.triple = triple;
        this.environment = new SpirvEnvironment(addressBits, version, audience, extensions);
    }

    /** Whether IR written for a triple has this target's address spaces and size of pointers. */
    boolean reads(Triple input) {
        return input.isSpirv() && DataLayout.of(input).pointerBits(0) == environment.addressBits();
    }

    @Override
    void adopt(IrModule module) {
        module.setDataLayout(DataLayout.of(triple));
    }

    @Override
    SpirvModule translate(IrModule module) {
        return ModuleTranslator.translate(module, environment);
    }

    private static Version version(String text) {
        for (Version version : Version.values()) {
            if (version.toString().equals(text)) {
                return version;
            }
        }
        throw new CompileException("unknown SPIR-V version '" + text + "'; it must be from 1.0 to 1.6");
    }
}
