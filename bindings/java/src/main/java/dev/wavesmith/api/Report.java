package dev.wavesmith.api;

import dev.wavesmith.api.report.HtmlReport;
import dev.wavesmith.api.report.JsonReport;
import dev.wavesmith.api.report.ModuleReport;
import dev.wavesmith.api.report.TextReport;
import dev.wavesmith.base.CompileException;
import dev.wavesmith.base.SourceFile;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.function.Function;

/** What each kernel of a module costs on an AMD GPU, and why. It describes the code that {@link Compilation} makes. */
public final class Report {
    private final SourceFile source;
    private final ModuleReport module;

    private Report(SourceFile source, ModuleReport module) {
        this.source = source;
        this.module = module;
    }

    /**
     * Compiles LLVM IR and examines the result.
     *
     * @throws CompileException if it does not compile, or if the target is no AMD GPU
     */
    public static Report of(SourceFile source, CompileOptions options) {
        return new Report(source, options.newDriver().report(source));
    }

    /** A table and notes for people to read. */
    public String toText() {
        return TextReport.write(module);
    }

    /** A document for programs. Its {@code version} rises only when a field changes its meaning or goes away. */
    public String toJson() {
        return JsonReport.write(module);
    }

    /**
     * One page that needs no other file, with source and instructions side by side.
     *
     * @param sources gives the text of a file that the module's debug information names, if it is at hand
     */
    public String toHtml(Function<String, Optional<String>> sources) {
        String input = new String(source.bytes(), StandardCharsets.UTF_8);
        return HtmlReport.write(module, file -> file.equals(source.name()) ? Optional.of(input) : sources.apply(file));
    }
}
