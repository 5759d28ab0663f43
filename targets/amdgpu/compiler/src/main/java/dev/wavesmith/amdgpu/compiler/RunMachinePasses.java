package dev.wavesmith.amdgpu.compiler;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.amdgpu.compiler.abi.LdsLayout;
import dev.wavesmith.amdgpu.compiler.abi.Platform;
import dev.wavesmith.amdgpu.compiler.analysis.MachineVerifier;
import dev.wavesmith.amdgpu.compiler.emit.Emitter;
import dev.wavesmith.amdgpu.compiler.emit.FunctionCode;
import dev.wavesmith.amdgpu.compiler.emit.OutputFormat;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachinePass;
import dev.wavesmith.amdgpu.compiler.mir.text.MachineParser;
import dev.wavesmith.amdgpu.compiler.mir.text.MachinePrinter;
import dev.wavesmith.amdgpu.compiler.select.SelectInstructions;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.base.CompileException;
import dev.wavesmith.base.SourceFile;
import dev.wavesmith.base.input.Spelling;
import dev.wavesmith.codegen.Request;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.pass.PassRunner;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** {@code -run-pass}: reads machine IR, runs the passes that a request names, and prints or emits the result. */
final class RunMachinePasses {
    /** Stands in a list of machine passes for writing the output, in place of printing the machine IR. */
    private static final String EMIT = "emit";

    private RunMachinePasses() {}

    static byte[] run(SourceFile source, Request request, OutputFormat format, PassRunner runner) {
        IrModule module = new IrModule(source.name());
        module.setTriple(ChooseTarget.normalize(request.triple()));
        Target target = ChooseTarget.of(request, module);
        List<MachineFunction> functions = MachineParser.parse(source, module, target);
        if (runner.options().verifyEach()) {
            functions.forEach(MachineVerifier::verify);
        }
        for (MachinePass pass : findPasses(request.machinePasses(), target, Platform.of(module))) {
            for (MachineFunction function : functions) {
                runner.step(
                        pass.name(),
                        () -> pass.run(function),
                        () -> MachinePrinter.print(function),
                        () -> MachineVerifier.verify(function));
            }
        }
        if (request.machinePasses().contains(EMIT)) {
            Emitter emitter = new Emitter(module, Platform.of(module), target, format, LdsLayout.of(module, target));
            List<FunctionCode> code = functions.stream().map(emitter::encode).toList();
            return emitter.finish(code);
        }
        return String.join("\n", functions.stream().map(MachinePrinter::print).toList())
                .getBytes(UTF_8);
    }

    private static List<MachinePass> findPasses(List<String> names, Target target, Platform platform) {
        Map<String, MachinePass> known = new LinkedHashMap<>();
        for (MachinePass pass : new Pipeline(target, Request.DEFAULT_LEVEL, true, false).machinePasses(platform)) {
            if (!(pass instanceof SelectInstructions)) {
                known.put(pass.name(), pass);
            }
        }
        List<MachinePass> passes = new ArrayList<>();
        for (String name : names) {
            MachinePass pass = known.get(name);
            if (pass != null) {
                passes.add(pass);
            } else if (!name.equals(EMIT) && !name.equals("none")) {
                throw new CompileException("unknown pass '" + name + "'" + Spelling.suggestion(name, known.keySet()));
            }
        }
        return passes;
    }
}
