package dev.wavesmith.debugview.view;

import dev.wavesmith.binary.dwarf.Dwarf;
import dev.wavesmith.debugview.view.ViewOptions.Part;
import java.util.HashSet;
import java.util.Set;

/** Which elements the options ask for. A scope that is not asked for still shows if something in it is. */
final class ViewFilter {
    private final ViewOptions options;
    private final Set<Element> holders = new HashSet<>();

    ViewFilter(ViewOptions options) {
        this.options = options;
    }

    /** Takes note of the scopes in a tree that hold something of a kind that is printed, even if an attribute hides it. */
    void include(Element root) {
        root.forEach(element -> {
            Element scope = isInPrintedPart(element) && isInWantedUnit(element) ? element.parent() : null;
            while (scope != null && holders.add(scope)) {
                scope = scope.parent();
            }
        });
    }

    boolean shows(Element element) {
        return element.level() <= options.maxLevel()
                && (element.level() <= 1 || isAskedFor(element) || holders.contains(element));
    }

    private boolean isAskedFor(Element element) {
        return isInPrintedPart(element) && exists(element);
    }

    private boolean isInWantedUnit(Element element) {
        return options.has(ViewAttribute.GLOBAL) == options.has(ViewAttribute.LOCAL)
                || element.isGlobal() == options.has(ViewAttribute.GLOBAL);
    }

    private boolean isInPrintedPart(Element element) {
        Part part = switch (element.category()) {
            case SCOPES -> Part.SCOPES;
            case SYMBOLS -> Part.SYMBOLS;
            case TYPES -> Part.TYPES;
            case LINES -> element.kind() == Kind.LINE ? Part.LINES : Part.INSTRUCTIONS;
        };
        return options.has(part);
    }

    /** Summaries count subranges and generated symbols even where they are not shown, as LLVM's do. */
    boolean isCounted(Element element) {
        return exists(element) || element.kind() == Kind.SUBRANGE || element.category() == Category.SYMBOLS;
    }

    /** Whether the element is part of the view at all: some need an attribute, and modifiers are only parts of names. */
    boolean exists(Element element) {
        Kind kind = element.kind();
        if (!isInWantedUnit(element)) {
            return false;
        }
        if (kind.isTemplateParameter()) {
            return options.has(ViewAttribute.TYPENAME);
        }
        if (element.flag(Dwarf.DW_AT_artificial) && element.ranges().isEmpty()) {
            return options.has(ViewAttribute.GENERATED);
        }
        return switch (kind) {
            case BASE_TYPE -> options.has(ViewAttribute.BASE);
            case SUBRANGE -> options.has(ViewAttribute.SUBRANGE);
            case UNSPECIFIED_TYPE -> false;
            default -> kind.modifier().isEmpty();
        };
    }
}
