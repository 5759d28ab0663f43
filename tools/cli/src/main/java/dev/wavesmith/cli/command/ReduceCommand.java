package dev.wavesmith.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.api.Finding;
import dev.wavesmith.api.Fuzz;
import dev.wavesmith.base.SourceFile;
import dev.wavesmith.cli.Command;
import dev.wavesmith.cli.Environment;
import dev.wavesmith.cli.options.CommandArguments;
import dev.wavesmith.cli.options.Option;
import dev.wavesmith.cli.options.Syntax;
import java.util.List;

/** {@code wavesmith reduce}: shrinks an input that is miscompiled, rejected or crashes the compiler. */
public final class ReduceCommand implements Command {
    private static final Option OUTPUT = Option.value("o", "FILE", "Where to write (default: standard output)");

    @Override
    public Syntax syntax() {
        return new Syntax(
                "Shrink IR that fails to compile or to pass 'check', keeping the fault",
                "FILE",
                List.of(TargetFlags.GPU, TargetFlags.FEATURES, TargetFlags.LEVEL, CheckFlags.SEED, OUTPUT),
                List.of("wavesmith reduce faults/random-17.ll --target gfx1100 -O1 -o small.ll"));
    }

    @Override
    public int run(CommandArguments arguments, Environment environment) {
        SourceFile source = environment.source(arguments.onlyOperand("the input file"));
        Finding finding = Fuzz.of(CheckFlags.compileOptions(arguments)).reduce(source, CheckFlags.seed(arguments));
        environment.write(
                arguments.get(OUTPUT, Environment.STANDARD_STREAM),
                "; " + finding.toString().replace("\n", "\n; ") + "\n"
                        + new String(finding.source().bytes(), UTF_8));
        return 0;
    }
}
