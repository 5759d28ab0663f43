package dev.wavesmith.api;

import dev.wavesmith.api.driver.Compiler;
import dev.wavesmith.base.CompileException;
import dev.wavesmith.base.Diagnostic;
import dev.wavesmith.base.SourceFile;
import dev.wavesmith.ir.IrModule;
import java.util.List;

/**
 * The result of compiling one module. Any number of compilations may run at once.
 *
 * {@snippet :
 * SourceFile source = SourceFile.read(Path.of("saxpy.ll"));
 * byte[] codeObject = Compilation.of(source, CompileOptions.forTarget("gfx1100")).bytes();
 * }
 */
public final class Compilation {
    private final byte[] bytes;
    private final List<Diagnostic> warnings;

    private Compilation(byte[] bytes, List<Diagnostic> warnings) {
        this.bytes = bytes;
        this.warnings = warnings;
    }

    /**
     * Compiles LLVM IR.
     *
     * @throws CompileException with the first error, and its place in the source if it has one
     */
    public static Compilation of(SourceFile source, CompileOptions options) {
        Compiler compiler = options.newCompiler();
        return new Compilation(compiler.compile(source), compiler.warnings());
    }

    /**
     * Verifies and compiles a module, which is changed beyond further use.
     *
     * @throws CompileException with the first error
     */
    public static Compilation of(IrModule module, CompileOptions options) {
        Compiler compiler = options.newCompiler();
        return new Compilation(compiler.compile(module), compiler.warnings());
    }

    /** A copy of the output file's contents. */
    public byte[] bytes() {
        return bytes.clone();
    }

    /** What compiled but deserves a look, such as a function that spills. */
    public List<Diagnostic> warnings() {
        return warnings;
    }
}
