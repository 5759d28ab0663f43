package dev.wavesmith.cli.command;

import dev.wavesmith.api.CompileOptions;
import dev.wavesmith.base.CompileException;
import dev.wavesmith.base.SourceFile;
import dev.wavesmith.cli.Command;
import dev.wavesmith.cli.Environment;
import dev.wavesmith.cli.options.CommandArguments;
import dev.wavesmith.cli.options.Option;
import dev.wavesmith.cli.options.Syntax;
import dev.wavesmith.ir.text.IrPrinter;
import dev.wavesmith.ir.text.IrReader;
import dev.wavesmith.run.fuzz.Reducer;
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
        CompileOptions options = CheckFlags.compileOptions(arguments);
        long seed = CheckFlags.seed(arguments);
        String text = IrPrinter.print(IrReader.read(source));
        // Steering takes long, so it is used only for a fault that does not show without it.
        boolean steers = !Finding.of(source, options, seed, false).kind().isFault();
        Finding original = Finding.of(source, options, seed, steers);
        if (!original.kind().isFault()) {
            throw new CompileException("'" + source.name() + "' shows no fault to keep; " + original);
        }
        String reduced = Reducer.reduce(
                text,
                candidate -> original.isSameFault(
                        Finding.of(SourceFile.of(source.name(), candidate), options, seed, steers)));
        String finding = Finding.of(SourceFile.of(source.name(), reduced), options, seed, steers)
                .toString();
        environment.write(
                arguments.get(OUTPUT, Environment.STANDARD_STREAM),
                "; " + finding.replace("\n", "\n; ") + "\n" + reduced);
        return 0;
    }
}
