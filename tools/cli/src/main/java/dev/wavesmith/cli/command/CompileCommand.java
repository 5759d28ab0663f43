package dev.wavesmith.cli.command;

import dev.wavesmith.api.driver.Backends;
import dev.wavesmith.cli.Command;
import dev.wavesmith.cli.Environment;
import dev.wavesmith.cli.options.CommandArguments;
import dev.wavesmith.cli.options.Option;
import dev.wavesmith.cli.options.Syntax;
import dev.wavesmith.cli.options.UsageException;
import dev.wavesmith.codegen.CommonFlags;
import dev.wavesmith.codegen.Request;
import java.util.ArrayList;
import java.util.List;

/** {@code wavesmith compile}: compiles LLVM IR to a file that a runtime can load. */
public final class CompileCommand implements Command {
    private static final Option TARGET =
            Option.value("target", "TARGET", "A GPU such as gfx1100, gfx906:xnack- or bmg; spirv64; vulkan");

    private static final Option ASSEMBLY = Option.flag("S", "Write assembly instead");

    private final BackendOptions backendOptions = new BackendOptions(List.of(CommonFlags.CONTRACTION));

    @Override
    public Syntax syntax() {
        List<Option> options = new ArrayList<>(List.of(
                TARGET,
                CompileJobs.OUTPUT,
                CompileJobs.OUTPUT_FOLDER,
                TargetFlags.FEATURES,
                TargetFlags.LEVEL,
                TargetFlags.LINK,
                ASSEMBLY,
                BatchProgress.OPTION));
        options.addAll(backendOptions.all());
        options.addAll(PassFlags.OPTIONS);
        return new Syntax(
                "Compile LLVM IR to a loadable code object or SPIR-V module",
                "FILE...",
                options,
                List.of(
                        "wavesmith compile examples/saxpy.ll --target gfx1100 -o saxpy.hsaco",
                        "wavesmith compile examples/portable/*.ll --target vulkan --output-dir shaders",
                        "wavesmith compile kernel.bc callees.ll --link ocml.bc,ockl.bc --target gfx1100 -o program.hsaco"));
    }

    @Override
    public int run(CommandArguments arguments, Environment environment) {
        if (arguments.operands().isEmpty()) {
            throw new UsageException("missing an input file");
        }
        Request request = Backends.request(
                        arguments.require(TARGET),
                        TargetFlags.features(arguments),
                        TargetFlags.level(arguments),
                        arguments.has(ASSEMBLY) ? Request.Output.ASSEMBLY : Request.Output.EXECUTABLE)
                .withFlags(backendOptions.given(arguments));
        String binaryExtension = Backends.of(request.triple()).extension();
        return new CompileJobs("wavesmith compile", environment, request, PassFlags.parse(arguments))
                .linking(
                        arguments.all(TargetFlags.LINK),
                        !arguments.has(CompileJobs.OUTPUT_FOLDER)
                                && (arguments.has(TargetFlags.LINK) || arguments.has(CompileJobs.OUTPUT)))
                .run(arguments, arguments.has(ASSEMBLY) ? ".s" : binaryExtension);
    }
}
