package dev.wavesmith.amdgpu.compiler.report;

import dev.wavesmith.amdgpu.compiler.abi.FunctionLimits;
import dev.wavesmith.amdgpu.compiler.emit.Footprint;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.codegen.report.Place;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.internal.Names;

/**
 * The cost of one function.
 *
 * @param isEntry whether it is a kernel or a shader; the occupancy of any other function is that of a kernel which did
 *     nothing but call it
 */
public record FunctionReport(
        String name,
        boolean isEntry,
        Place place,
        Footprint footprint,
        int vgprBudget,
        Occupancy occupancy,
        CodeFacts code) {
    public static FunctionReport of(Function function, Target target, Footprint footprint, CodeFacts code) {
        FunctionLimits limits = FunctionLimits.of(function, target);
        return new FunctionReport(
                Names.toText(function.name()),
                function.isKernel() || function.callingConvention().isShader(),
                Place.of(function),
                footprint,
                limits.vgprBudget(),
                Occupancy.of(footprint, limits, target),
                code);
    }
}
