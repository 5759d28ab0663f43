package dev.wavesmith.api;

import dev.wavesmith.base.CompileException;
import dev.wavesmith.base.SourceFile;
import dev.wavesmith.base.work.Recursion;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Triple;
import dev.wavesmith.ir.link.Linker;
import dev.wavesmith.ir.text.IrPrinter;
import dev.wavesmith.ir.text.IrReader;
import dev.wavesmith.ir.verify.Verifier;
import java.util.List;

/** Takes LLVM IR from a file to the model in {@link dev.wavesmith.ir}, and back. */
public final class Ir {
    private Ir() {}

    /**
     * Reads and verifies text or bitcode.
     *
     * @throws CompileException with the first error
     */
    public static IrModule parse(SourceFile source) {
        return IrReader.read(source);
    }

    /**
     * Reads programs as one module, with the definitions that they use of some libraries.
     *
     * @throws CompileException if one is not valid, a symbol is defined twice, or they do not go together
     */
    public static IrModule link(List<SourceFile> programs, List<SourceFile> libraries) {
        if (programs.isEmpty()) {
            throw new IllegalArgumentException("there is no program to link");
        }
        IrModule module = new IrModule(programs.getFirst().name());
        new Linker(module, new Triple(""), true).link(programs, libraries);
        return module;
    }

    /**
     * Verifies a module and prints it, under its own name. Unlike the module, the result can be compiled, reported on,
     * checked and interpreted any number of times.
     *
     * @throws CompileException if the module breaks a rule of the IR
     */
    public static SourceFile print(IrModule module) {
        return Recursion.guarded(module.name(), () -> {
            Verifier.verify(module);
            return SourceFile.of(module.name(), IrPrinter.print(module));
        });
    }
}
