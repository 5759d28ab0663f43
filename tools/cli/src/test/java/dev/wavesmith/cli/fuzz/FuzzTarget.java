package dev.wavesmith.cli.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.amdgpu.compiler.assembler.Assembler;
import dev.wavesmith.amdgpu.emulator.Emulator;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.base.CompileException;
import dev.wavesmith.base.SourceFile;
import dev.wavesmith.binary.MalformedBinaryException;
import dev.wavesmith.binary.elf.ElfFile;
import dev.wavesmith.debugview.code.Disassembler;
import dev.wavesmith.debugview.code.ObjectListing;
import dev.wavesmith.debugview.view.Category;
import dev.wavesmith.debugview.view.LogicalView;
import dev.wavesmith.debugview.view.ViewOptions;
import dev.wavesmith.ir.text.Dialect;
import dev.wavesmith.ir.text.IrPrinter;
import dev.wavesmith.ir.text.IrReader;
import dev.wavesmith.run.device.RunLimits;
import dev.wavesmith.run.fault.Fault;
import dev.wavesmith.testkit.filecheck.FileCheck;
import dev.wavesmith.testkit.filecheck.Settings;
import dev.wavesmith.testkit.filecheck.Text;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The readers, each with what uses its result. Any bytes must get an answer or a diagnostic from them. */
enum FuzzTarget {
    IR {
        @Override
        void read(byte[] input) {
            allowingDiagnostics(() -> printIr(input, Dialect.CURRENT));
            allowingDiagnostics(() -> printIr(input, Dialect.LEGACY));
        }
    },
    BITCODE {
        @Override
        void read(byte[] input) {
            if (input.length > 0 && input[0] == 'B') {
                allowingDiagnostics(() -> printIr(input, Dialect.CURRENT));
            }
        }
    },
    ASSEMBLY {
        // The first GPU that the text names reads it, so that each seed gets the one that it was written for.
        @Override
        void read(byte[] input) {
            String text = new String(input, UTF_8);
            String gpu = GPUS.stream().filter(text::contains).findFirst().orElse("gfx1100");
            allowingDiagnostics(() -> {
                Assembler assembler = new Assembler(source(input), "amdgcn-amd-amdhsa", Target.parse(gpu, ""));
                assembler.listing(true);
                assembler.object();
            });
        }
    },
    ELF {
        @Override
        void read(byte[] input) {
            allowingDiagnostics(() -> view(input, Set.of()).print());
            allowingDiagnostics(() -> {
                Set<Category> all = EnumSet.allOf(Category.class);
                view(input, all).compareWith(view(input, all));
            });
            allowingDiagnostics(() -> {
                ElfFile file = ElfFile.read(input);
                ObjectListing.of("input", file, Disassembler.targetOf(file), new ObjectListing.Choices(Set.of(), true));
            });
            allowingDiagnostics(() -> Emulator.load(input, RunLimits.defaults()).kernels());
        }
    },
    PATTERNS {
        // The input is both the check file and, without the directives' names, the text to check.
        @Override
        void read(byte[] input) {
            String checks = new String(input, UTF_8);
            Set<Settings.Switch> switches = EnumSet.allOf(Settings.Switch.class);
            switches.removeIf(one -> input.length == 0 || (input[0] >> one.ordinal() & 1) == 0);
            FileCheck.check(
                    new Text("checks", checks),
                    new Text("input", checks.replace("CHECK", "")),
                    new Settings(List.of(), List.of(), List.of(), List.of(), switches));
        }
    };

    private static final List<String> GPUS =
            List.of("gfx700", "gfx900", "gfx90a", "gfx942", "gfx950", "gfx1030", "gfx1200");

    /** Throws only if the reader has a bug. */
    abstract void read(byte[] input);

    static FuzzTarget named(String name) {
        return valueOf(name.toUpperCase(Locale.ROOT));
    }

    private static void allowingDiagnostics(Runnable reader) {
        try {
            reader.run();
        } catch (CompileException | MalformedBinaryException | Fault diagnostic) {
            if (diagnostic.getMessage().isBlank()) {
                throw diagnostic;
            }
        }
    }

    private static SourceFile source(byte[] input) {
        return new SourceFile("input", input);
    }

    private static void printIr(byte[] input, Dialect dialect) {
        IrPrinter.print(new IrReader(source(input)).inDialect(dialect).read());
    }

    private static LogicalView view(byte[] input, Set<Category> compared) {
        return new LogicalView("input", ElfFile.read(input), ViewOptions.everything(), compared);
    }
}
