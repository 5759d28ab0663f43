package dev.wavesmith.intel.compiler.portable;

import dev.wavesmith.base.CompileException;
import dev.wavesmith.intel.compiler.abi.KernelHandles;
import dev.wavesmith.intel.compiler.abi.KernelParameters;
import dev.wavesmith.intel.isa.zebin.PayloadArgument.Access;
import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.TargetType;
import dev.wavesmith.ir.pass.ModulePass;
import java.util.List;
import java.util.Map;

/** Notes which parameters of a kernel are images and samplers, before retargeting makes them plain pointers. */
public final class MarkHandles implements ModulePass {
    // The parameters of target("spirv.Image", ...), and the values of two of them.
    private static final int DIMENSION = 0;
    private static final int IS_ARRAY = 2;
    private static final int ACCESS = 6;
    private static final Map<Integer, String> DIMENSIONS = Map.of(0, "1d", 1, "2d", 2, "3d", 5, "1d_buffer");
    private static final List<Access> ACCESSES = List.of(Access.READ_ONLY, Access.WRITE_ONLY, Access.READ_WRITE);

    @Override
    public void run(IrModule module) {
        if (!module.triple().isSpirv()) {
            throw new CompileException(
                    "an Intel GPU needs portable IR, for spirv64 or spir64, not IR for " + module.triple());
        }
        for (Function function : module.functions()) {
            if (function.name().startsWith("llvm.xe.")) {
                throw function.error("'" + function.name() + "' is for the back end's own use");
            }
        }
        module.definitions().stream().filter(Function::isKernel).forEach(MarkHandles::mark);
    }

    private static void mark(Function kernel) {
        int samplers = 0;
        int images = 0;
        for (Argument argument : kernel.arguments()) {
            String type = typeOf(argument);
            if (type.equals(KernelHandles.SAMPLER_TYPE)) {
                KernelHandles.mark(argument, type, Access.READ_ONLY, samplers++);
            } else if (type.matches("image\\dd\\w*_t")) {
                KernelHandles.mark(argument, type, accessOf(argument), images++);
            }
        }
    }

    private static String typeOf(Argument argument) {
        if (argument.type() instanceof TargetType handle && handle.name().equals("spirv.Sampler")) {
            return KernelHandles.SAMPLER_TYPE;
        }
        List<Integer> image = imageOf(argument);
        if (image.isEmpty()) {
            return KernelParameters.source(argument, "kernel_arg_base_type");
        }
        return "image" + DIMENSIONS.getOrDefault(image.get(DIMENSION), "2d")
                + (image.get(IS_ARRAY) == 0 ? "_t" : "_array_t");
    }

    private static Access accessOf(Argument argument) {
        List<Integer> image = imageOf(argument);
        String stated = KernelParameters.source(argument, "kernel_arg_access_qual");
        return !image.isEmpty()
                ? ACCESSES.get(Math.floorMod(image.get(ACCESS), ACCESSES.size()))
                : ACCESSES.stream()
                        .filter(access -> access.qualifier().equals(stated))
                        .findAny()
                        .orElse(Access.READ_ONLY);
    }

    private static List<Integer> imageOf(Argument argument) {
        return argument.type() instanceof TargetType handle
                        && handle.name().equals("spirv.Image")
                        && handle.integerParameters().size() > ACCESS
                ? handle.integerParameters()
                : List.of();
    }
}
