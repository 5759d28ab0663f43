package dev.wavesmith.debugview.view;

import dev.wavesmith.binary.MalformedBinaryException;
import dev.wavesmith.binary.dwarf.Dwarf;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Gives every element its full name, and what it inherits through its reference. Types read from left to right: {@code
 * * const int} is a pointer to a constant integer.
 */
final class Namer {

    /** Naming recurses along a chain of types, and must fit a stack of 1 MB. */
    private static final int LONGEST_CHAIN = 500;

    private static final int LONGEST_NAME = 1 << 16;

    private final ViewOptions options;
    private final Set<Element> visited = new HashSet<>();
    private final Set<Element> anonymous = new HashSet<>();
    private int depth;

    Namer(ViewOptions options) {
        this.options = options;
    }

    void nameAll(Element root) {
        root.forEach(this::resolve);
    }

    private void resolve(Element element) {
        if (!visited.add(element)) {
            return;
        }
        if (++depth > LONGEST_CHAIN) {
            throw new MalformedBinaryException(
                    "the entry at offset 0x" + Long.toHexString(element.offset()) + " ends too long a chain of types");
        }
        if (element.reference() != null) {
            inherit(element, element.reference());
        }
        String name = fullName(element);
        // Function types can double a name's length at every step.
        element.setName(name.length() > LONGEST_NAME ? name.substring(0, LONGEST_NAME) + "..." : name);
        depth--;
    }

    private void inherit(Element element, Element origin) {
        resolve(origin);
        if (element.name().isEmpty() && !element.kind().isBlock()) {
            element.setName(origin.name());
        }
        if (element.type() == null) {
            element.setType(origin.type());
        }
        if (options.namesSources()) {
            element.setPosition(
                    element.file().isEmpty() ? origin.file() : element.file(),
                    element.line() == 0 ? origin.line() : element.line(),
                    element.discriminator());
        }
    }

    private String nameOf(@Nullable Element element, String absent) {
        if (element == null) {
            return absent;
        }
        resolve(element);
        return element.name();
    }

    private String fullName(Element element) {
        Kind kind = element.kind();
        if (!kind.modifier().isEmpty()) {
            String own = element.name().isEmpty() ? kind.modifier() : element.name();
            return (own + " " + nameOf(element.type(), kind == Kind.POINTER ? "void" : "")).strip();
        }
        return switch (kind) {
            case COMPILE_UNIT -> options.pathText(CodeLines.forwardSlashes(element.name()));
            case ARRAY ->
                nameOf(element.type(), "") + " "
                        + element.children().stream()
                                .map(bounds -> nameOf(bounds, ""))
                                .collect(Collectors.joining());
            case SUBRANGE -> bounds(element);
            case FUNCTION_TYPE -> signature(element);
            case MORE_PARAMETERS -> "...";
            case TYPEDEF -> nameTypedef(element);

            default ->
                element.name().isEmpty() && kind.category() == Category.SCOPES ? inventName(element) : element.name();
        };
    }

    /** {@code typedef struct { … } T} also names the structure. */
    private String nameTypedef(Element typedef) {
        Element type = typedef.type();
        if (type != null) {
            resolve(type);
            if (anonymous.contains(type)) {
                type.setName(typedef.name());
            }
        }
        return typedef.name();
    }

    /** A block is printed without its name, but sorted by it. */
    private String inventName(Element scope) {
        anonymous.add(scope);
        String name = nameOf(scope.parent(), "") + "::" + (scope.line() == 0 ? "?" : Integer.toString(scope.line()));
        return name.replace(" ", "");
    }

    private String signature(Element function) {
        String result = nameOf(function.type(), "void");
        return function.children().stream()
                .filter(parameter -> parameter.kind() == Kind.PARAMETER
                        && (options.has(ViewAttribute.GENERATED) || !parameter.flag(Dwarf.DW_AT_artificial)))
                .map(parameter -> nameOf(parameter.type(), ""))
                .collect(Collectors.joining(", ", result + " (*)(", ")"));
    }

    private static String bounds(Element subrange) {
        long lower = subrange.constant(Dwarf.DW_AT_lower_bound, 0);
        if (subrange.value(Dwarf.DW_AT_upper_bound) == null) {
            return "[" + subrange.constant(Dwarf.DW_AT_count, 0) + "]";
        }
        long upper = subrange.constant(Dwarf.DW_AT_upper_bound, -1);
        return lower == 0 ? "[" + (upper + 1) + "]" : "[" + lower + ".." + upper + "]";
    }
}
