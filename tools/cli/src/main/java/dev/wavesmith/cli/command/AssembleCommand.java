package dev.wavesmith.cli.command;

import dev.wavesmith.amdgpu.compiler.assembler.Assembler;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.cli.Command;
import dev.wavesmith.cli.Environment;
import dev.wavesmith.cli.options.CommandArguments;
import dev.wavesmith.cli.options.Option;
import dev.wavesmith.cli.options.Syntax;
import dev.wavesmith.cli.options.UsageException;
import java.util.List;

/** {@code llvm-mc}: assembles AMDGPU code. */
public final class AssembleCommand implements Command {
    private static final Option TRIPLE = Option.value("triple", "TRIPLE", "The system (default: amdgcn-amd-amdhsa)")
            .alias("arch");
    private static final Option GPU = Option.value("mcpu", "GPU", "The GPU");
    private static final Option ATTRIBUTES =
            Option.list("mattr", "FEATURE", "Modes, such as +wavefrontsize64 or -xnack");
    private static final Option TYPE =
            Option.value("filetype", "TYPE", "What to write (default: asm)").oneOf("asm", "obj", "null");
    private static final Option ENCODINGS = Option.flag("show-encoding", "Put its bytes beside each instruction");
    private static final Option OUTPUT = Option.value("o", "FILE", "Where to write (default: standard output)");

    @Override
    public Syntax syntax() {
        return new Syntax(
                "Assemble AMDGPU code",
                "[FILE]",
                List.of(TRIPLE, GPU, ATTRIBUTES, TYPE, ENCODINGS, OUTPUT),
                List.of("llvm-mc -triple=amdgcn-amd-amdhsa -mcpu=gfx1100 -filetype=obj saxpy.s -o saxpy.o"));
    }

    @Override
    public int run(CommandArguments arguments, Environment environment) {
        String triple = arguments.get(TRIPLE, "amdgcn-amd-amdhsa");
        if (!triple.startsWith("amdgcn") && !triple.startsWith("amdgpu")) {
            throw new UsageException("only amdgcn code can be assembled, not '" + triple + "'");
        }
        Target target = Target.parse(arguments.require(GPU), String.join(",", arguments.all(ATTRIBUTES)));
        Assembler assembler = new Assembler(environment.source(arguments.input()), triple, target);
        String output = arguments.get(OUTPUT, Environment.STANDARD_STREAM);
        switch (arguments.get(TYPE, "asm")) {
            case "obj" -> environment.write(output, assembler.object());
            case "asm" -> environment.write(output, assembler.listing(arguments.has(ENCODINGS)));
            default -> {}
        }
        return 0;
    }
}
