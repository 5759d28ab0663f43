package dev.wavesmith.cli.command;

import dev.wavesmith.api.driver.Backends;
import dev.wavesmith.cli.Command;
import dev.wavesmith.cli.Environment;
import dev.wavesmith.cli.options.Arguments;
import dev.wavesmith.cli.options.Option;
import dev.wavesmith.cli.options.Syntax;
import dev.wavesmith.codegen.Backend;
import dev.wavesmith.codegen.BackendFlag;
import dev.wavesmith.codegen.Request;
import dev.wavesmith.ir.Triple;
import dev.wavesmith.ir.pass.PassOptions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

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

    private final Map<BackendFlag, Option> backendFlags = new LinkedHashMap<>();

    public LlcCommand() {
        for (Backend backend : Backends.all()) {
            for (BackendFlag flag : backend.flags()) {
                backendFlags.put(
                        flag,
                        flag.isSwitch()
                                ? Option.flag(flag.name(), flag.help())
                                : Option.list(flag.name(), flag.placeholder(), flag.help())
                                        .oneOf(flag.choices()));
            }
        }
    }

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
        options.addAll(backendFlags.values());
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
    public int run(Arguments arguments, Environment environment) {
        if (arguments.get(GPU, "").equals("help")) {
            return new TargetsCommand().run(new Arguments(List.of(), List.of()), environment);
        }
        String fileType = arguments.get(FILE_TYPE, "asm");
        Request request = new Request(
                new Triple(arguments.get(TRIPLE, arguments.get(ARCHITECTURE, ""))),
                false,
                arguments.get(GPU, ""),
                String.join(",", arguments.all(FEATURES)),
                TargetFlags.level(arguments),
                fileType.equals("asm") ? Request.Output.ASSEMBLY : Request.Output.OBJECT,
                backendFlags(arguments),
                arguments.all(RUN_PASS));
        String extension = switch (fileType) {
            case "asm" -> ".s";
            case "obj" -> ".o";
            default -> "";
        };
        return new CompileJobs("llc", environment, request, passOptions(arguments)).run(arguments, extension);
    }

    private Map<String, List<String>> backendFlags(Arguments arguments) {
        Map<String, List<String>> given = new HashMap<>();
        backendFlags.forEach((flag, option) -> {
            if (arguments.has(option)) {
                given.put(flag.name(), flag.isSwitch() ? List.of() : arguments.all(option));
            }
        });
        return given;
    }

    private static PassOptions passOptions(Arguments arguments) {
        PassOptions given = PassFlags.parse(arguments);
        boolean verifies = given.verifyEach() || arguments.has(VERIFY);
        return new PassOptions(
                given.printAfter(), given.printAfterAll(), given.stopAfter(), verifies, given.timePasses());
    }
}
