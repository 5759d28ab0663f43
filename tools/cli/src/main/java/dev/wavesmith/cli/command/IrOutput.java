package dev.wavesmith.cli.command;

import dev.wavesmith.cli.Environment;
import dev.wavesmith.cli.options.CommandArguments;
import dev.wavesmith.cli.options.Option;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.bitcode.BitcodeWriter;
import dev.wavesmith.ir.text.IrPrinter;
import java.util.List;

/** Where and in which form a tool writes a module. */
final class IrOutput {
    private static final Option FILE = Option.value(
            "o", "FILE", "Where to write: bitcode, unless the name ends in .ll (default: text, to standard output)");
    private static final Option TEXT = Option.flag("S", "Write text, whatever the file is called");
    private static final Option FORCE = Option.flag("f", "Write bitcode to standard output too");

    static final List<Option> OPTIONS = List.of(FILE, TEXT, FORCE);

    private IrOutput() {}

    static void write(IrModule module, CommandArguments arguments, Environment environment) {
        String name = arguments.get(FILE, Environment.STANDARD_STREAM);
        if (arguments.has(TEXT) || name.endsWith(".ll") || (!arguments.has(FILE) && !arguments.has(FORCE))) {
            environment.write(name, IrPrinter.print(module));
        } else {
            environment.write(name, BitcodeWriter.write(module));
        }
    }
}
