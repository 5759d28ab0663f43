package dev.wavesmith.amdgpu.compiler.assembler;

import dev.wavesmith.amdgpu.compiler.abi.FunctionLimits;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.syntax.AssemblyValue;
import dev.wavesmith.amdgpu.isa.syntax.Symbols;
import dev.wavesmith.amdgpu.isa.syntax.SyntaxException;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The labels and variables of one pass, and the functions that LLVM's expressions call. */
final class AssemblySymbols implements Symbols {
    /** A place in a section or, without one, a number. */
    record Definition(@Nullable String section, long value, boolean isProvisional) {}

    private static final String TEMPORARY = ".L";

    /** In the names that stand for numbered labels and for {@code .}, and in no name that can be written. */
    private static final String INVENTED = "\2";

    private static final int ACCUMULATOR_ALIGNMENT = 4;

    private final Target target;
    private final Supplier<Definition> here;
    private final Map<String, Definition> earlier;
    private final Map<String, Definition> definitions = new LinkedHashMap<>();
    private final Set<String> labels = new HashSet<>();
    private final Map<String, Integer> numberedLabels = new HashMap<>();
    private int lookups;

    AssemblySymbols(Target target, @Nullable AssemblySymbols previousPass, Supplier<Definition> here) {
        this.target = target;
        this.here = here;
        this.earlier = previousPass == null ? Map.of() : previousPass.definitions;
    }

    /** Whether the name stays out of the object's symbol table. */
    static boolean isTemporary(String name) {
        return name.startsWith(TEMPORARY);
    }

    static boolean hasInventedName(String text) {
        return text.contains(INVENTED);
    }

    Map<String, Definition> definitions() {
        return definitions;
    }

    /** How often a name was asked for. */
    int lookups() {
        return lookups;
    }

    void defineLabel(String label, int position) {
        String name = !label.isEmpty() && label.chars().allMatch(Character::isDigit)
                ? numbered(label, numberedLabels.merge(label, 1, Integer::sum))
                : label;
        if (definitions.containsKey(name)) {
            throw new SyntaxException(position, "'" + name + "' is already defined");
        }
        labels.add(name);
        definitions.put(name, here.get());
    }

    void assign(String name, AssemblyValue value, int position) {
        Definition base =
                value.symbol() == null ? new Definition(null, 0, value.isProvisional()) : find(value.symbol());
        if (base == null || labels.contains(name)) {
            throw new SyntaxException(
                    position,
                    base == null ? "'" + value.symbol() + "' is not defined" : "'" + name + "' is already a label");
        }
        definitions.put(name, new Definition(base.section(), base.value() + value.number(), base.isProvisional()));
    }

    /** A new name for the present place. */
    String labelHere() {
        String name = numbered(".", numberedLabels.merge(".", 1, Integer::sum));
        definitions.put(name, here.get());
        return name;
    }

    @Nullable
    Definition find(String name) {
        return definitions.getOrDefault(name, earlier.get(name));
    }

    @Override
    public AssemblyValue valueOf(String name) {
        lookups++;
        if (name.equals(".")) {
            return AssemblyValue.addressOf(labelHere());
        }
        if (name.matches("\\d+[bf]")) {
            String label = name.substring(0, name.length() - 1);
            return AssemblyValue.addressOf(
                    numbered(label, numberedLabels.getOrDefault(label, 0) + (name.endsWith("f") ? 1 : 0)));
        }
        Definition definition = find(name);
        return definition == null || definition.section() != null
                ? AssemblyValue.addressOf(name)
                : new AssemblyValue(definition.value(), null, "", definition.isProvisional());
    }

    @Override
    public @Nullable Long distance(String from, String to) {
        Definition start = find(from);
        Definition end = find(to);
        if (start == null || end == null || !Objects.equals(start.section(), end.section())) {
            return null;
        }
        return end.value() - start.value();
    }

    @Override
    public @Nullable Long apply(String function, List<Long> arguments) {
        long first = arguments.getFirst();
        long last = arguments.getLast();
        boolean isPair = arguments.size() == 2;
        return switch (function) {
            case "max" -> Collections.max(arguments);
            case "min" -> Collections.min(arguments);
            case "or" -> arguments.stream().reduce(0L, (left, right) -> left | right);
            case "alignto" -> isPair && last > 0 ? Long.valueOf(alignUp(first, last)) : null;
            case "totalnumvgprs" -> isPair ? Long.valueOf(totalVgprs(first, last)) : null;
            case "extrasgprs" ->
                arguments.size() == 3
                        ? Long.valueOf(specialSgprs(target, first != 0, arguments.get(1) != 0, last != 0))
                        : null;
            default -> null;
        };
    }

    static int specialSgprs(Target target, boolean vcc, boolean flatScratch, boolean xnackMask) {
        Target.Setting xnack = xnackMask ? Target.Setting.ON : Target.Setting.OFF;
        return FunctionLimits.specialSgprs(target.withSettings(xnack, target.sramEcc()), vcc, flatScratch);
    }

    /** Where the two kinds share one file, the AGPRs follow the VGPRs. */
    private long totalVgprs(long agprs, long vgprs) {
        boolean unified = target.has(Feature.UNIFIED_VECTOR_REGISTERS) && agprs > 0;
        return unified ? alignUp(vgprs, ACCUMULATOR_ALIGNMENT) + agprs : Math.max(agprs, vgprs);
    }

    private static long alignUp(long value, long multiple) {
        return Math.ceilDiv(value, multiple) * multiple;
    }

    private static String numbered(String label, int instance) {
        return TEMPORARY + label + INVENTED + instance;
    }
}
