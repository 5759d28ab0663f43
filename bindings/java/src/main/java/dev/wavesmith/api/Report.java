package dev.wavesmith.api;

import dev.wavesmith.base.CompileException;
import dev.wavesmith.base.SourceFile;
import dev.wavesmith.codegen.report.CostReport;
import dev.wavesmith.codegen.report.HtmlReport;
import dev.wavesmith.codegen.report.TextReport;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.function.Function;

/** What each kernel of a module costs on a GPU, and why. It describes the code that {@link Compilation} makes. */
public final class Report {
    private final SourceFile source;
    private final CostReport module;

    private Report(SourceFile source, CostReport module) {
        this.source = source;
        this.module = module;
    }

    /**
     * Compiles LLVM IR and examines the result.
     *
     * @throws CompileException if it does not compile, or if the target is SPIR-V
     */
    public static Report of(SourceFile source, CompileOptions options) {
        return new Report(source, options.newCompiler().report(source));
    }

    /** A table and notes for people to read. */
    public String toText() {
        return TextReport.write(module);
    }

    /** A document for programs. Its {@code version} rises only when a field changes its meaning or goes away. */
    public String toJson() {
        return module.json() + "\n";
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
