package dev.wavesmith.cli.command;

import dev.wavesmith.cli.Command;
import dev.wavesmith.cli.Environment;
import dev.wavesmith.cli.options.CommandArguments;
import dev.wavesmith.cli.options.Option;
import dev.wavesmith.cli.options.Syntax;
import dev.wavesmith.codegen.Request;
import dev.wavesmith.ir.Triple;
import dev.wavesmith.ir.pass.PassOptions;
import java.util.ArrayList;
import java.util.List;

/** {@code llc}: compiles LLVM IR to assembly or an object, with the flags of LLVM's tool. */
public final class LlcCommand implements Command {
    private static final Option TRIPLE = Option.value("mtriple", "TRIPLE", "Override the target of the input");
    private static final Option ARCHITECTURE = Option.value("march", "ARCH", "The same, with the architecture alone");
    private static final Option GPU = Option.value("mcpu", "GPU", "The AMD GPU, such as gfx1100; 'help' lists them");
    private static final Option FEATURES = Option.list("mattr", "FEATURE", "Modes, such as +wavefrontsize64 or -xnack");
    private static final Option FILE_TYPE =
            Option.value("filetype", "TYPE", "What to write").oneOf("asm", "obj", "null");
    private static final Option VERIFY = Option.flag("verify-machineinstrs", "The same as --verify-each");
    private static final Option RUN_PASS =
            Option.list("run-pass", "PASS", "Read machine IR and run only these passes; 'emit' writes the output");

    private static final Option REMARKS = Option.value(
            "pass-remarks-analysis", "PATTERN", "With kernel-resource-usage: print what each function uses");

    private final BackendOptions backendOptions = BackendOptions.ofLlc();

    @Override
    public Syntax syntax() {
        List<Option> options = new ArrayList<>(List.of(
                CompileJobs.OUTPUT,
                CompileJobs.OUTPUT_FOLDER,
                TRIPLE,
                ARCHITECTURE,
                GPU,
                FEATURES,
                TargetFlags.LEVEL,
                FILE_TYPE,
                VERIFY,
                RUN_PASS,
                BatchProgress.OPTION));
        options.addAll(backendOptions.all());
        options.add(REMARKS);
        options.addAll(InertFlags.OPTIONS);
        options.addAll(PassFlags.OPTIONS);
        return new Syntax(
                "Compile LLVM IR to AMDGPU or SPIR-V assembly or objects",
                "[FILE...]",
                options,
                List.of(
                        "llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 saxpy.ll -o -",
                        "llc -mcpu=gfx900 -filetype=obj --output-dir=objects kernels/*.ll"));
    }

    @Override
    public int run(CommandArguments arguments, Environment environment) {
        if (arguments.get(GPU, "").equals("help")) {
            return new TargetsCommand().run(new CommandArguments(List.of(), List.of()), environment);
        }
        String fileType = arguments.get(FILE_TYPE, "asm");
        Request request = new Request(
                new Triple(arguments.get(TRIPLE, arguments.get(ARCHITECTURE, ""))),
                false,
                arguments.get(GPU, ""),
                String.join(",", arguments.all(FEATURES)),
                TargetFlags.level(arguments),
                fileType.equals("asm") ? Request.Output.ASSEMBLY : Request.Output.OBJECT,
                backendOptions.given(arguments),
                arguments.all(RUN_PASS));
        String extension = switch (fileType) {
            case "asm" -> ".s";
            case "obj" -> ".o";
            default -> "";
        };
        return new CompileJobs("llc", environment, request, passOptions(arguments))
                .remarking(arguments.has(REMARKS) && arguments.get(REMARKS, "").matches(".*resource.*|\\.\\*?"))
                .run(arguments, extension);
    }

    private static PassOptions passOptions(CommandArguments arguments) {
        PassOptions given = PassFlags.parse(arguments);
        boolean verifies = given.verifyEach() || arguments.has(VERIFY);
        return new PassOptions(
                given.printAfter(), given.printAfterAll(), given.stopAfter(), verifies, given.timePasses());
    }
}
