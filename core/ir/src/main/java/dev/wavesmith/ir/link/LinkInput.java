package dev.wavesmith.ir.link;

import dev.wavesmith.base.SourceFile;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.GlobalValue;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Triple;
import dev.wavesmith.ir.bitcode.BitcodeReader;
import dev.wavesmith.ir.text.IrReader;
import org.jspecify.annotations.Nullable;

/** A module to link from, which linking uses up. The bodies of a bitcode file are read only if they are needed. */
final class LinkInput {
    private final IrModule module;
    private final @Nullable BitcodeReader bitcode;

    private LinkInput(IrModule module, @Nullable BitcodeReader bitcode) {
        this.module = module;
        this.bitcode = bitcode;
    }

    /** Reads text or bitcode. Text that names no target is read for {@code fallback}, unless that is empty too. */
    static LinkInput read(SourceFile source, Triple fallback) {
        if (BitcodeReader.isBitcode(source.bytes())) {
            IrModule module = new IrModule(source.name());
            return new LinkInput(module, new BitcodeReader(source, module));
        }
        IrModule module = IrReader.read(source);
        boolean needsTarget = module.triple().isEmpty() && !fallback.isEmpty();
        return new LinkInput(
                needsTarget ? new IrReader(source).forTarget(fallback).read() : module, null);
    }

    IrModule module() {
        return module;
    }

    boolean defines(GlobalValue global) {
        return !global.isDeclaration()
                || (bitcode != null && global instanceof Function function && bitcode.hasUnreadBody(function));
    }

    void readBody(Function function) {
        if (bitcode != null) {
            bitcode.readBody(function);
        }
    }
}
