package dev.wavesmith.api.driver;

import dev.wavesmith.base.CompileException;
import dev.wavesmith.base.Diagnostic;
import dev.wavesmith.base.SourceFile;
import dev.wavesmith.base.work.Recursion;
import dev.wavesmith.codegen.Backend;
import dev.wavesmith.codegen.CommonFlags;
import dev.wavesmith.codegen.Request;
import dev.wavesmith.codegen.report.CostReport;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Triple;
import dev.wavesmith.ir.link.Linker;
import dev.wavesmith.ir.pass.PassRunner;
import dev.wavesmith.ir.text.IrReader;
import dev.wavesmith.ir.verify.SizeCheck;
import dev.wavesmith.ir.verify.Verifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Takes one input through the back end that its triple names. */
public final class Compiler {
    private final Request request;
    private final PassRunner runner;
    private final List<SourceFile> libraries;
    private final List<Diagnostic> warnings = Collections.synchronizedList(new ArrayList<>());

    public Compiler(Request request, PassRunner runner) {
        this(request, runner, List.of());
    }

    /** A compiler that gives each input what it uses of some libraries. */
    public Compiler(Request request, PassRunner runner, List<SourceFile> libraries) {
        this.libraries = libraries;
        this.request = request;
        this.runner = runner;
    }

    /** Rejects a request that could compile no input at all, and returns the warnings that every input would get. */
    public static List<Diagnostic> check(Request request) {
        if (request.triple().isEmpty() && request.processor().isEmpty()) {
            return List.of();
        }
        return Backends.of(tripleOf(request)).check(request);
    }

    public byte[] compile(SourceFile source) {
        check(request);
        if (!request.machinePasses().isEmpty()) {
            Triple triple = request.triple().isEmpty()
                    ? Backends.choose(request.processor()).triple()
                    : request.triple();
            return Backends.of(triple).runMachinePasses(source, request.withTriple(triple), runner);
        }
        return dispatch(read(source));
    }

    /** Compiles, and returns what the code costs in place of the code. */
    public CostReport report(SourceFile source) {
        check(request);
        IrModule module = read(source);
        return Recursion.guarded(module.name(), () -> prepare(module).report(module, request, runner));
    }

    /** Reads sources as one program, with what it uses of the libraries. */
    public IrModule link(List<SourceFile> sources) {
        IrModule program = new IrModule(sources.getFirst().name());
        new Linker(program, request.triple(), true).link(sources, libraries);
        return withTriple(program);
    }

    private IrModule read(SourceFile source) {
        if (!libraries.isEmpty()) {
            return link(List.of(source));
        }
        Triple triple = Backends.normalize(request.triple());
        if (!triple.isEmpty() && !request.retargets()) {
            return new IrReader(source).forTarget(triple).read();
        }
        IrModule module = IrReader.read(source);
        Triple stated = Backends.normalize(module.triple());
        if (stated.isEmpty() || !stated.text().equals(module.triple().text())) {
            // The alignments that the text leaves out depend on the target, so they have to be read again.
            Triple original = module.triple();
            module = new IrReader(source)
                    .forTarget(stated.isEmpty() ? tripleOf(request) : stated)
                    .read();
            module.setTriple(stated.isEmpty() ? module.triple() : original);
        }
        return module;
    }

    public byte[] compile(IrModule module) {
        check(request);
        return Recursion.guarded(module.name(), () -> {
            Verifier.verify(withTriple(module));
            if (!libraries.isEmpty()) {
                new Linker(module, module.triple(), true).link(List.of(), libraries);
            }
            return dispatch(module);
        });
    }

    /** Compiles several sources as one program. */
    public byte[] compile(List<SourceFile> sources) {
        check(request);
        return sources.size() == 1 ? compile(sources.getFirst()) : dispatch(link(sources));
    }

    private IrModule withTriple(IrModule module) {
        if (module.triple().isEmpty()) {
            module.setTriple(tripleOf(request));
        }
        return module;
    }

    public List<Diagnostic> warnings() {
        return List.copyOf(warnings);
    }

    private static Triple tripleOf(Request request) {
        if (!request.triple().isEmpty()) {
            return request.triple();
        } else if (request.processor().isEmpty()) {
            throw new CompileException("the input has no target triple; choose one with -mtriple");
        }
        return Backends.choose(request.processor()).triple();
    }

    private byte[] dispatch(IrModule module) {
        return Recursion.guarded(module.name(), () -> prepare(module).compile(module, request, runner, warnings::add));
    }

    /** Readies a module for its back end, and returns that. */
    private Backend prepare(IrModule module) {
        SizeCheck.check(module);
        CommonFlags.apply(request, module);
        return Backends.of(request.triple().isEmpty() ? module.triple() : request.triple());
    }
}
