package dev.wavesmith.benchmarks;

import dev.wavesmith.cli.options.CommandArguments;
import dev.wavesmith.cli.options.Option;
import dev.wavesmith.cli.options.OptionParser;
import dev.wavesmith.cli.options.Syntax;
import dev.wavesmith.cli.options.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Runs the chosen parts for each target, and writes their tables and the plot. */
public final class RunBenchmarks {
    private enum Part {
        PROCESSES(WholeProcesses::measure, true),
        CALLS(CallsFromC::measure, false),
        WARM(WarmLibrary::throughput, true),
        PHASES(WarmLibrary::phases, false),
        GROWTH(Growth::measure, false),
        HEAP((corpus, _) -> SmallHeap.measure(corpus), false),
        QUALITY((corpus, _) -> CodeQuality.measure(corpus), false);

        private final Measurement measurement;
        private final boolean includesSpirv;

        Part(Measurement measurement, boolean includesSpirv) {
            this.measurement = measurement;
            this.includesSpirv = includesSpirv;
        }

        String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private interface Measurement {
        Table take(Corpus corpus, Effort effort) throws IOException;
    }

    private static final Option PARTS = Option.list("parts", "PART", "What to measure, by default everything")
            .oneOf(Arrays.stream(Part.values()).map(Part::word).toList());
    private static final Option TARGETS = Option.list("targets", "TARGET", "By default gfx1100 and spirv64");
    private static final Option SAMPLE = Option.value("sample", "N", "Take only the N smallest modules");
    private static final Option QUICK = Option.flag("quick", "Repeat nothing; the figures are then rough");
    private static final Option OUTPUT = Option.value("output-dir", "DIR", "By default target/benchmark");
    private static final Syntax SYNTAX = new Syntax(
            "Measure Wavesmith beside llc 22 on real kernels",
            "",
            List.of(PARTS, TARGETS, SAMPLE, QUICK, OUTPUT),
            List.of(
                    "scripts/benchmark",
                    "scripts/benchmark --parts=processes,quality --targets=gfx942",
                    "scripts/benchmark shaders --help"));

    private RunBenchmarks() {}

    public static void main(String[] words) throws IOException {
        try {
            CommandArguments arguments = OptionParser.parse(SYNTAX, List.of(words), name -> {
                throw new UsageException("unexpected argument '@" + name + "'");
            });
            if (arguments.has(Syntax.HELP)) {
                System.out.print(SYNTAX.help("scripts/benchmark"));
            } else if (!arguments.operands().isEmpty()) {
                throw new UsageException("choose parts with " + PARTS);
            } else {
                write(measure(arguments), Path.of(arguments.get(OUTPUT, "target/benchmark")));
            }
        } catch (UsageException e) {
            System.err.println("benchmark: error: " + e.getMessage());
            System.exit(1);
        }
    }

    private static List<Table> measure(CommandArguments arguments) throws IOException {
        Effort effort = arguments.has(QUICK) ? Effort.QUICK : Effort.FULL;
        List<Table> tables = new ArrayList<>();
        for (String target : arguments.has(TARGETS) ? arguments.all(TARGETS) : List.of("gfx1100", Corpus.SPIRV)) {
            List<Part> parts = Arrays.stream(Part.values())
                    .filter(part ->
                            !arguments.has(PARTS) || arguments.all(PARTS).contains(part.word()))
                    .filter(part -> part.includesSpirv || !target.equals(Corpus.SPIRV))
                    .toList();
            for (Part part : parts) {
                Corpus corpus = Corpus.load(target, arguments.integer(SAMPLE, Integer.MAX_VALUE, 1));
                Table table = part.measurement.take(corpus, effort);
                System.out.println(table.toMarkdown());
                tables.add(table);
            }
        }
        return tables;
    }

    private static void write(List<Table> tables, Path folder) throws IOException {
        Files.createDirectories(folder);
        Files.writeString(
                folder.resolve("tables.md"),
                String.join("\n", tables.stream().map(Table::toMarkdown).toList()));
        List<Plot.Bar> bars =
                tables.stream().flatMap(table -> table.bars().stream()).toList();
        Files.writeString(folder.resolve("performance.svg"), Plot.toSvg(bars));
        System.out.println("Wrote tables.md and performance.svg in " + folder);
    }
}
