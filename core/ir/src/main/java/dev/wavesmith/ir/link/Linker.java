package dev.wavesmith.ir.link;

import dev.wavesmith.base.CompileException;
import dev.wavesmith.base.SourceFile;
import dev.wavesmith.ir.ArrayType;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.GlobalValue;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Linkage;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.Triple;
import dev.wavesmith.ir.Visibility;
import dev.wavesmith.ir.upgrade.Upgrades;
import dev.wavesmith.ir.verify.Verifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Links modules into a target, by LLVM's rules of linkage.
 *
 * {@snippet :
 * IrModule program = new IrModule("program");
 * new Linker(program, triple, true).link(List.of(kernels, callees), List.of(ocml, ockl));
 * }
 */
public final class Linker {
    private static final String MODULE_FLAGS = "llvm.module.flags";
    private static final String COMPILE_UNITS = "llvm.dbg.cu";

    // How two values of one module flag combine.
    private static final int MUST_AGREE = 1;
    private static final int MAXIMUM = 7;
    private static final int MINIMUM = 8;

    private final IrModule target;
    private final Map<GlobalValue, GlobalValue> replaced = new HashMap<>();

    private final Triple fallback;
    private final boolean internalizes;

    /** All inputs so far. A program may still be asked for a definition that nothing needed when it was added. */
    private final List<Importer> importers = new ArrayList<>();

    /**
     * @param fallback the target for which text that names none is read; may be empty
     * @param internalizes whether what comes from a library becomes internal
     */
    public Linker(IrModule target, Triple fallback, boolean internalizes) {
        this.target = target;
        this.fallback = fallback;
        this.internalizes = internalizes;
    }

    /**
     * Adds all of each of {@code programs}, and of {@code libraries}, whose order matters only if two define one symbol,
     * just what is used. The result is verified.
     *
     * @throws CompileException if a symbol is defined twice, or the modules do not go together
     */
    public void link(List<SourceFile> programs, List<SourceFile> libraries) {
        for (SourceFile program : programs) {
            addProgram(LinkInput.read(program, fallback));
        }
        for (SourceFile library : libraries) {
            importer(LinkInput.read(library, fallback), true);
        }
        supplyDeclarations();
        importers.subList(importers.size() - libraries.size(), importers.size()).forEach(this::finishLibrary);
        redirectReplaced();
        Upgrades.module(target);
        Verifier.verify(target);
    }

    private static List<GlobalValue> globals(IrModule module) {
        List<GlobalValue> globals = new ArrayList<>(module.variables());
        globals.addAll(module.functions());
        globals.addAll(module.aliases());
        return globals;
    }

    private Importer importer(LinkInput input, boolean isLibrary) {
        Triple triple = input.module().triple();
        if (target.triple().isEmpty()) {
            target.setDataLayout(
                    target.dataLayout().toString().isEmpty() ? input.module().dataLayout() : target.dataLayout());
            target.setTriple(triple);
        } else if (!triple.isEmpty()
                && !triple.architecture().equals(target.triple().architecture())) {
            throw new CompileException(input.module().name() + " is for " + triple
                    + ", and cannot be linked into a module for " + target.triple());
        }
        importers.add(new Importer(target, input, isLibrary, replaced));
        return importers.getLast();
    }

    private void addProgram(LinkInput input) {
        Importer importer = importer(input, false);
        IrModule source = input.module();
        for (GlobalValue global : globals(source)) {
            GlobalVariable existing = target.variable(global.name());
            if (global.linkage() == Linkage.APPENDING && global instanceof GlobalVariable list && existing != null) {
                append(existing, list, importer.remapper());
            } else if (input.defines(global)
                    && (!global.linkage().isDiscardable() || target.global(global.name()) != null)) {
                importer.counterpart(global);
            }
        }
        source.namedMetadata().keySet().forEach(name -> addNamedMetadata(name, source, importer.remapper()));
        importer.drain();
        target.setInlineAsm(target.inlineAsm() + source.inlineAsm());
    }

    private void append(GlobalVariable list, GlobalVariable addition, Remapper remapper) {
        if (!(list.valueType() instanceof ArrayType type
                && remapper.type(addition.valueType()) instanceof ArrayType added
                && type.element() == added.element())) {
            throw addition.error(addition + " cannot be appended to a global of type '" + list.valueType() + "'");
        }
        List<Constant> elements = elements(list.initializer());
        elements.addAll(elements(addition.initializer() == null ? null : remapper.constant(addition.initializer())));
        list.setValueType(target.types().array(type.element(), elements.size()));
        list.setInitializer(target.constants().aggregate(list.valueType(), elements));
    }

    private List<Constant> elements(@Nullable Constant array) {
        List<Constant> elements = new ArrayList<>();
        for (int index = 0; array != null && index < array.type().elementCount(); index++) {
            elements.add(Objects.requireNonNull(target.constants().element(array, index)));
        }
        return elements;
    }

    private void addNamedMetadata(String name, IrModule source, Remapper remapper) {
        for (MetadataNode node : source.namedMetadata(name)) {
            remapper.metadata(node);
            List<MetadataNode> nodes = target.namedMetadata().computeIfAbsent(name, _ -> new ArrayList<>());
            if (!name.equals(MODULE_FLAGS) || !mergeFlag(nodes, node, source)) {
                nodes.add(node);
            }
        }
    }

    /** Says whether there was a flag with this key to merge it into. */
    private static boolean mergeFlag(List<MetadataNode> flags, MetadataNode flag, IrModule source) {
        for (MetadataNode known : flags) {
            if (flag.operandCount() == 3
                    && known.operandCount() == 3
                    && known.string(1).equals(flag.string(1))) {
                long behaviour = known.integer(0, 0);
                int order = Long.compare(flag.integer(2, 0), known.integer(2, 0));
                if (behaviour == MUST_AGREE && (order != 0 || !flag.string(2).equals(known.string(2)))) {
                    throw new CompileException(source.name() + " has another value for the module flag '"
                            + flag.string(1) + "' than the files before it");
                }
                if ((behaviour == MAXIMUM && order > 0) || (behaviour == MINIMUM && order < 0)) {
                    known.setOperand(2, flag.operand(2));
                }
                return true;
            }
        }
        return false;
    }

    private void supplyDeclarations() {
        boolean changed = true;
        while (changed) {
            changed = false;
            for (GlobalValue global : globals(target)) {
                for (Importer importer : importers) {
                    changed |= global.isDeclaration() && !replaced.containsKey(global) && importer.supply(global);
                }
            }
        }
    }

    private void finishLibrary(Importer library) {
        if (!library.defined().isEmpty()) {
            addNamedMetadata(COMPILE_UNITS, library.source(), library.remapper());
            library.drain();
        }
        if (internalizes) {
            library.defined().forEach(Linker::internalize);
        }
    }

    private static void internalize(GlobalValue global) {
        if (!global.linkage().isLocal() && !(global instanceof Function function && function.isKernel())) {
            global.setLinkage(Linkage.INTERNAL);
            global.setVisibility(Visibility.DEFAULT);
            global.setComdat("");
        }
    }

    private void redirectReplaced() {
        if (replaced.isEmpty()) {
            return;
        }
        Remapper remapper = new Remapper(target, global -> {
            GlobalValue current = global;
            while (replaced.containsKey(current)) {
                current = replaced.get(current);
            }
            return current;
        });
        globals(target).forEach(remapper::contents);
        target.namedMetadata().values().forEach(nodes -> nodes.forEach(remapper::metadata));
    }
}
