package dev.wavesmith.api.driver;

import dev.wavesmith.api.report.ModuleReport;
import dev.wavesmith.base.CompileException;
import dev.wavesmith.base.Diagnostic;
import dev.wavesmith.base.SourceFile;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Triple;
import dev.wavesmith.ir.pass.PassRunner;
import dev.wavesmith.ir.text.IrReader;
import dev.wavesmith.ir.verify.SizeCheck;
import dev.wavesmith.ir.verify.Verifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Takes one input through the back end that its triple names. */
public final class Driver {
    private final Request request;
    private final PassRunner runner;
    private final List<Diagnostic> warnings = Collections.synchronizedList(new ArrayList<>());

    public Driver(Request request, PassRunner runner) {
        this.request = request;
        this.runner = runner;
    }

    /** Rejects a request that could compile no input at all, before any is read. */
    public static void check(Request request) {
        if (!request.triple().isEmpty() && !request.triple().isSpirv()) {
            requireKnown(request.triple());
        }
        if (!request.processor().isEmpty() && !request.triple().isSpirv()) {
            AmdgpuDriver.chooseTarget(request, new IrModule(""));
        }
    }

    /** The warnings that compiling any input for the request's GPU would give. */
    public static List<Diagnostic> warningsAbout(Request request) {
        List<Diagnostic> warnings = new ArrayList<>();
        AmdgpuDriver.warnOfLackedModes(AmdgpuDriver.chooseTarget(request, new IrModule("")), request, warnings::add);
        return warnings;
    }

    public byte[] compile(SourceFile source) {
        check(request);
        if (!request.machinePasses().isEmpty()) {
            return AmdgpuDriver.runMachinePasses(source, request, runner);
        }
        return dispatch(read(source));
    }

    /** Compiles for an AMD GPU, and returns what the code costs in place of the code. */
    public ModuleReport report(SourceFile source) {
        check(request);
        if (request.triple().isSpirv()) {
            throw new CompileException(
                    "a report needs an AMD GPU as its target, since a driver compiles SPIR-V further");
        }
        IrModule module = read(source);
        SizeCheck.check(module);
        return AmdgpuDriver.report(module, request, runner);
    }

    private IrModule read(SourceFile source) {
        Triple triple = AmdgpuDriver.normalize(request.triple());
        if (!triple.isEmpty() && !request.retargets()) {
            return new IrReader(source).forTarget(triple).read();
        }
        IrModule module = IrReader.read(source);
        Triple stated = AmdgpuDriver.normalize(module.triple());
        if (stated.isEmpty() || !stated.text().equals(module.triple().text())) {
            // The alignments that the text leaves out depend on the target, so they have to be read again.
            Triple original = module.triple();
            module = new IrReader(source)
                    .forTarget(stated.isEmpty() ? defaultTriple() : stated)
                    .read();
            module.setTriple(stated.isEmpty() ? module.triple() : original);
        }
        return module;
    }

    public byte[] compile(IrModule module) {
        check(request);
        if (module.triple().isEmpty()) {
            module.setTriple(defaultTriple());
        }
        Verifier.verify(module);
        return dispatch(module);
    }

    public List<Diagnostic> warnings() {
        return List.copyOf(warnings);
    }

    private Triple defaultTriple() {
        if (!request.triple().isEmpty()) {
            return request.triple();
        } else if (request.processor().isEmpty()) {
            throw new CompileException("the input has no target triple; choose one with -mtriple");
        }
        return Request.HSA;
    }

    private byte[] dispatch(IrModule module) {
        SizeCheck.check(module);
        Triple triple = request.triple().isEmpty() ? module.triple() : request.triple();
        if (triple.isSpirv()) {
            return SpirvDriver.compile(module, triple, request, runner);
        }
        requireKnown(triple);
        return AmdgpuDriver.compile(module, request, runner, warnings::add);
    }

    private static void requireKnown(Triple triple) {
        if (!AmdgpuDriver.normalize(triple).isAmdgcn()) {
            throw new CompileException("unknown target '" + triple + "'; the architecture must be amdgcn or spirv");
        }
    }
}
