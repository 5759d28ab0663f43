package dev.wavesmith.cli.command;

import dev.wavesmith.base.SourceFile;
import dev.wavesmith.cli.Command;
import dev.wavesmith.cli.Environment;
import dev.wavesmith.cli.options.CommandArguments;
import dev.wavesmith.cli.options.Option;
import dev.wavesmith.cli.options.Syntax;
import dev.wavesmith.cli.options.UsageException;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Triple;
import dev.wavesmith.ir.link.Linker;
import java.util.List;
import java.util.stream.Stream;

/** {@code llvm-link}: joins modules into one. */
public final class LinkCommand implements Command {
    private static final Option ONLY_NEEDED =
            Option.flag("only-needed", "Of all files but the first, take only what is used");
    private static final Option INTERNALIZE =
            Option.flag("internalize", "With -only-needed: make what is taken internal");

    @Override
    public Syntax syntax() {
        return new Syntax(
                "Link LLVM IR, as text or bitcode, into one module",
                "FILE...",
                Stream.concat(IrOutput.OPTIONS.stream(), Stream.of(ONLY_NEEDED, INTERNALIZE))
                        .toList(),
                List.of("llvm-link -S -only-needed -internalize kernel.ll ocml.bc -o linked.ll"));
    }

    @Override
    public int run(CommandArguments arguments, Environment environment) {
        List<SourceFile> sources =
                arguments.operands().stream().map(environment::source).toList();
        if (sources.isEmpty()) {
            throw new UsageException("missing an input file");
        }
        if (arguments.has(INTERNALIZE) && !arguments.has(ONLY_NEEDED)) {
            throw new UsageException(INTERNALIZE + " needs " + ONLY_NEEDED);
        }
        int programs = arguments.has(ONLY_NEEDED) ? 1 : sources.size();
        IrModule module = new IrModule("llvm-link");
        new Linker(module, new Triple(""), arguments.has(INTERNALIZE))
                .link(sources.subList(0, programs), sources.subList(programs, sources.size()));
        IrOutput.write(module, arguments, environment);
        return 0;
    }
}
