package dev.wavesmith.ir.link;

import dev.wavesmith.base.SourcePosition;
import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.FunctionType;
import dev.wavesmith.ir.GlobalAlias;
import dev.wavesmith.ir.GlobalValue;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Moves the globals of one input into the target, each when it is first asked for, with all that it refers to. */
final class Importer {
    private final IrModule target;
    private final LinkInput input;
    private final boolean isLibrary;
    private final Map<GlobalValue, GlobalValue> replaced;
    private final Remapper remapper;
    private final Map<GlobalValue, GlobalValue> counterparts = new HashMap<>();
    private final Deque<GlobalValue> unfilled = new ArrayDeque<>();
    private final List<GlobalValue> defined = new ArrayList<>();

    /**
     * @param isLibrary whether the target's own definitions always win
     * @param replaced receives the target's globals that had to give way to one of another type
     */
    Importer(IrModule target, LinkInput input, boolean isLibrary, Map<GlobalValue, GlobalValue> replaced) {
        this.target = target;
        this.input = input;
        this.isLibrary = isLibrary;
        this.replaced = replaced;
        remapper = new Remapper(target, this::counterpart);
    }

    IrModule source() {
        return input.module();
    }

    Remapper remapper() {
        return remapper;
    }

    /** The target's globals that got their definition from this input. */
    List<GlobalValue> defined() {
        return defined;
    }

    /** Brings in the definition of what the target only declares, if this input has one; says whether it did. */
    boolean supply(GlobalValue declaration) {
        GlobalValue offer = input.module().global(declaration.name());
        if (offer == null || offer.linkage().isLocal() || !input.defines(offer) || counterparts.containsKey(offer)) {
            return false;
        }
        counterpart(offer);
        drain();
        return true;
    }

    /** Moves the contents of every global that has been asked for. */
    void drain() {
        while (!unfilled.isEmpty()) {
            GlobalValue source = unfilled.remove();
            fill(Objects.requireNonNull(counterparts.get(source)), source);
        }
    }

    /** The global that stands for one of the input's in the target. Its contents follow with {@link #drain}. */
    GlobalValue counterpart(GlobalValue source) {
        GlobalValue known = counterparts.get(source);
        if (known != null) {
            return known;
        }
        GlobalValue rival = source.linkage().isLocal() || source.name().isEmpty() ? null : target.global(source.name());
        if (rival != null && rival.linkage().isLocal()) {
            target.rename(rival, rival.name() + ".local");
            rival = null;
        }
        if (rival != null && !wins(source, rival)) {
            counterparts.put(source, rival);
            return rival;
        }
        GlobalValue global = rival != null && fits(source, rival) ? rival : create(source, rival);
        counterparts.put(source, global);
        unfilled.add(source);
        return global;
    }

    private boolean wins(GlobalValue source, GlobalValue rival) {
        if (!input.defines(source) || rival.isDeclaration()) {
            return input.defines(source);
        }
        if (isLibrary || strength(source) != Strength.STRONG || strength(rival) != Strength.STRONG) {
            return !isLibrary && strength(source).compareTo(strength(rival)) > 0;
        }
        SourcePosition first = rival.position();
        throw source.error(
                source + " is defined twice" + (first == null ? "" : "; the first definition is at " + first));
    }

    private enum Strength {
        COPY,
        OPTIONAL,
        WEAK,
        STRONG
    }

    private static Strength strength(GlobalValue global) {
        return switch (global.linkage()) {
            case AVAILABLE_EXTERNALLY -> Strength.COPY;
            case LINKONCE, LINKONCE_ODR -> Strength.OPTIONAL;
            case WEAK, WEAK_ODR, COMMON -> Strength.WEAK;
            default -> Strength.STRONG;
        };
    }

    private boolean fits(GlobalValue source, GlobalValue rival) {
        return source.getClass() == rival.getClass()
                && source.addressSpace() == rival.addressSpace()
                && remapper.type(source.valueType()) == rival.valueType();
    }

    private GlobalValue create(GlobalValue source, @Nullable GlobalValue rival) {
        if (rival != null) {
            target.remove(rival);
        }
        Type type = remapper.type(source.valueType());
        GlobalValue global = switch (source) {
            case Function _ -> target.addFunction(source.name(), (FunctionType) type, source.addressSpace());
            case GlobalVariable _ -> target.addVariable(source.name(), type, source.addressSpace());
            case GlobalAlias _ ->
                target.addAlias(source.name(), type, target.constants().poison(remapper.type(source.type())));
        };
        if (rival != null) {
            replaced.put(rival, global);
        }
        return global;
    }

    private void fill(GlobalValue global, GlobalValue source) {
        if (input.defines(source)) {
            defined.add(global);
        }
        if (global instanceof Function function && source instanceof Function original) {
            input.readBody(original);
            function.deleteBody();
            function.takeBody(original);
            for (Argument argument : original.arguments()) {
                argument.replaceAllUsesWith(function.argument(argument.index()));
                function.argument(argument.index()).setName(argument.name());
            }
        } else if (global instanceof GlobalVariable variable && source instanceof GlobalVariable original) {
            variable.setInitializer(original.initializer());
            variable.setConstant(original.isConstant());
            variable.setExternallyInitialized(original.isExternallyInitialized());
            variable.setThreadLocalModel(original.threadLocalModel());
        } else if (global instanceof GlobalAlias alias && source instanceof GlobalAlias original) {
            alias.setAliasee(original.aliasee());
        }
        global.copyPropertiesFrom(source);
        global.setAttributeList(remapper.attributes(source.attributeList()));
        if (!source.comdat().isEmpty()) {
            target.comdats()
                    .putIfAbsent(source.comdat(), input.module().comdats().getOrDefault(source.comdat(), "any"));
        }
        remapper.contents(global);
    }
}
