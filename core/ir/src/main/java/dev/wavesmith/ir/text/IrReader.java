package dev.wavesmith.ir.text;

import dev.wavesmith.base.CompileException;
import dev.wavesmith.base.SourceFile;
import dev.wavesmith.base.input.FileKind;
import dev.wavesmith.base.work.Recursion;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Triple;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.bitcode.BitcodeReader;
import dev.wavesmith.ir.upgrade.Upgrades;
import dev.wavesmith.ir.verify.Verifier;
import org.jspecify.annotations.Nullable;

/**
 * Reads and verifies the IR of LLVM 14 to 23, as text or bitcode. The first error is thrown as a {@link CompileException}.
 *
 * {@snippet :
 * IrModule module = new IrReader(source).forTarget(new Triple("amdgcn-amd-amdhsa")).read();
 * }
 */
public final class IrReader {
    private final SourceFile source;
    private Dialect dialect = Dialect.CURRENT;
    private @Nullable IrModule sibling;
    private @Nullable Triple target;
    private boolean verifies = true;

    public IrReader(SourceFile source) {
        this.source = source;
    }

    public static IrModule read(SourceFile source) {
        return new IrReader(source).read();
    }

    public static IrModule read(SourceFile source, IrModule sibling) {
        return new IrReader(source).sharingTypesWith(sibling).read();
    }

    /** With {@link Dialect#LEGACY}, pointers stay typed unless the file has a {@code ptr}. */
    public IrReader inDialect(Dialect dialect) {
        this.dialect = dialect;
        return this;
    }

    /** Makes the module share types and constants with another. */
    public IrReader sharingTypesWith(IrModule sibling) {
        this.sibling = sibling;
        return this;
    }

    /** Overrides the file's triple and layout, as {@code llc -mtriple} does. Unstated alignments then follow these. */
    public IrReader forTarget(Triple target) {
        this.target = target;
        return this;
    }

    public IrReader withoutVerifying() {
        verifies = false;
        return this;
    }

    public IrModule read() {
        return Recursion.guarded(source.name(), this::readAndVerify);
    }

    private IrModule readAndVerify() {
        IrModule module = sibling == null ? new IrModule(source.name()) : new IrModule(source.name(), sibling);
        if (target != null) {
            module.setTriple(target);
        }
        if (BitcodeReader.isBitcode(source.bytes())) {
            new BitcodeReader(source, module).readAllBodies();
        } else {
            parse(module);
        }
        if (dialect == Dialect.CURRENT) {
            Upgrades.module(module);
        }
        if (verifies) {
            Verifier.verify(module);
        }
        return module;
    }

    private void parse(IrModule module) {
        Lexer lexer = new Lexer(source);
        try {
            module.setTypedPointers(dialect == Dialect.LEGACY && !hasOpaquePointer(lexer));
            new ModuleParser(Parsers.of(lexer, module, dialect), target != null).parse();
        } catch (CompileException error) {
            throw FileKind.IR.explain(source, error);
        } catch (StackOverflowError tooDeep) {
            throw lexer.error(Recursion.TOO_DEEP);
        }
    }

    private static boolean hasOpaquePointer(Lexer lexer) {
        lexer.rewind();
        while (lexer.token != Token.END && lexer.keyword.type != Type.PTR) {
            lexer.advance();
        }
        return lexer.token != Token.END;
    }
}
