package dev.wavesmith.amdgpu.compiler.emit;

import dev.wavesmith.amdgpu.compiler.emit.Program.Declaration;
import dev.wavesmith.binary.elf.Elf;
import dev.wavesmith.ir.FunctionType;
import dev.wavesmith.ir.GlobalValue;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Linkage;
import dev.wavesmith.ir.internal.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The symbols that stand for a module's globals, named as LLVM names them. It never changes once it is made. */
final class SymbolNames {
    /** A name that starts with this is used as it is, without the character. */
    private static final String VERBATIM = "\1";

    private final Map<String, String> byIrName = new HashMap<>();
    private final Map<String, GlobalValue> bySymbol = new HashMap<>();

    SymbolNames(IrModule module) {
        List<GlobalValue> globals = new ArrayList<>(module.variables());
        globals.addAll(module.functions());
        globals.addAll(module.aliases());
        for (GlobalValue global : globals) {
            String name = Names.toText(global.name());
            if (name.startsWith(VERBATIM)) {
                name = name.substring(VERBATIM.length());
            } else if (global.linkage() == Linkage.PRIVATE) {
                name = ".L" + name;
            }
            if (name.indexOf(0) >= 0) {
                throw global.error("a symbol's name cannot hold a zero byte");
            }
            if (bySymbol.put(name, global) != null) {
                throw global.error("two globals have the symbol '" + name + "'");
            }
            byIrName.put(global.name(), name);
        }
    }

    /** The symbol for the name of a global. Any other name is one that the loader defines, and stays as it is. */
    String of(String irName) {
        return byIrName.getOrDefault(irName, irName);
    }

    @Nullable
    GlobalValue global(String symbol) {
        return bySymbol.get(symbol);
    }

    /** Whether this object file holds the global's contents. */
    static boolean isDefined(GlobalValue global) {
        return !global.isDeclaration() && global.linkage() != Linkage.AVAILABLE_EXTERNALLY;
    }

    Declaration declare(GlobalValue global) {
        int binding = switch (global.linkage()) {
            case PRIVATE, INTERNAL -> Elf.STB_LOCAL;
            case EXTERNAL, AVAILABLE_EXTERNALLY, APPENDING -> Elf.STB_GLOBAL;
            case LINKONCE, LINKONCE_ODR, WEAK, WEAK_ODR, COMMON, EXTERN_WEAK -> Elf.STB_WEAK;
        };
        int visibility = switch (global.visibility()) {
            case DEFAULT -> Elf.STV_DEFAULT;
            case HIDDEN -> Elf.STV_HIDDEN;
            case PROTECTED -> Elf.STV_PROTECTED;
        };
        int type = global.valueType() instanceof FunctionType ? Elf.STT_FUNC : Elf.STT_OBJECT;
        return new Declaration(of(global.name()), binding, isDefined(global) ? type : Elf.STT_NOTYPE, visibility);
    }
}
