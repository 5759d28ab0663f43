package dev.wavesmith.cli.command;

import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.binary.MalformedBinaryException;
import dev.wavesmith.binary.elf.ElfFile;
import dev.wavesmith.cli.Command;
import dev.wavesmith.cli.CommandException;
import dev.wavesmith.cli.Environment;
import dev.wavesmith.cli.options.CommandArguments;
import dev.wavesmith.cli.options.Option;
import dev.wavesmith.cli.options.Syntax;
import dev.wavesmith.cli.options.UsageException;
import dev.wavesmith.debugview.code.Disassembler;
import dev.wavesmith.debugview.code.ObjectListing;
import dev.wavesmith.intel.isa.syntax.XeListing;
import dev.wavesmith.intel.isa.zebin.Zebin;
import java.util.List;
import java.util.Set;

/** {@code llvm-objdump -d}: disassembles AMDGPU objects and zebins. */
public final class ObjdumpCommand implements Command {
    private static final Option DISASSEMBLE =
            Option.flag("d", "Disassemble all code").alias("disassemble");
    private static final Option SYMBOLS = Option.list("disassemble-symbols", "NAME", "Disassemble only these symbols");
    private static final Option RELOCATIONS =
            Option.flag("r", "Show relocations among the instructions").alias("reloc");
    private static final Option BOTH = Option.flag("dr", "The same as -d -r");
    private static final Option GPU = Option.value("mcpu", "GPU", "The GPU (default: the one that the file names)");
    private static final Option ATTRIBUTES = Option.list("mattr", "FEATURE", "+wavefrontsize64 for code with 64 lanes");

    @Override
    public Syntax syntax() {
        return new Syntax(
                "Disassemble AMDGPU objects, code objects and zebins",
                "FILE...",
                List.of(DISASSEMBLE, SYMBOLS, RELOCATIONS, BOTH, GPU, ATTRIBUTES),
                List.of("llvm-objdump -d saxpy.hsaco"));
    }

    @Override
    public int run(CommandArguments arguments, Environment environment) {
        if (!arguments.has(DISASSEMBLE)
                && !arguments.has(BOTH)
                && arguments.all(SYMBOLS).isEmpty()) {
            throw new UsageException("nothing to show: give -d");
        }
        if (arguments.operands().isEmpty()) {
            throw new UsageException("no input file");
        }
        ObjectListing.Choices choices = new ObjectListing.Choices(
                Set.copyOf(arguments.all(SYMBOLS)), arguments.has(RELOCATIONS) || arguments.has(BOTH));
        for (String name : arguments.operands()) {
            String shown = Environment.displayName(name);
            try {
                ElfFile file = ElfFile.read(environment.read(name));
                String listing = Zebin.is(file)
                        ? XeListing.of(shown, file, Set.copyOf(arguments.all(SYMBOLS)))
                        : ObjectListing.of(shown, file, target(file, arguments), choices);
                environment.write(Environment.STANDARD_STREAM, listing);
            } catch (MalformedBinaryException malformed) {
                throw new CommandException("'" + shown + "': " + malformed.getMessage(), malformed);
            }
        }
        return 0;
    }

    private static Target target(ElfFile file, CommandArguments arguments) {
        String gpu = arguments.find(GPU);
        String attributes = String.join(",", arguments.all(ATTRIBUTES));
        return gpu == null ? Disassembler.targetOf(file).withAttributes(attributes) : Target.parse(gpu, attributes);
    }
}
