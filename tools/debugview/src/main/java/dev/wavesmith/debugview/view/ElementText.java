package dev.wavesmith.debugview.view;

import dev.wavesmith.binary.dwarf.AttributeValue;
import dev.wavesmith.binary.dwarf.Dwarf;
import dev.wavesmith.binary.dwarf.LineTable;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The line that stands for an element, from its label on: {@code {Variable} extern 'g' -> 'int'}. */
final class ElementText {
    private static final List<String> ACCESS = List.of("", "public ", "protected ", "private ");
    private static final List<String> INLINING =
            List.of("not_inlined ", "inlined ", "declared_not_inlined ", "declared_inlined ");
    private static final List<String> VIRTUALITY = List.of("", "virtual ", "pure virtual ");

    /** Ends a cycle of typedefs, which only a damaged file has. */
    private static final int LONGEST_ALIAS_CHAIN = 100;

    private final ViewOptions options;
    private final String format;

    ElementText(ViewOptions options, String format) {
        this.options = options;
        this.format = format;
    }

    static String hex(long value) {
        return "0x" + HexFormat.of().toHexDigits(value, value >>> 40 == 0 ? 10 : 16);
    }

    static String quoted(String text) {
        return "'" + text + "'";
    }

    static String markName(LineTable.Mark mark) {
        return switch (mark) {
            case NEW_STATEMENT -> "NewStatement";
            case BASIC_BLOCK -> "BasicBlock";
            case END_SEQUENCE -> "EndSequence";
            case EPILOGUE_BEGIN -> "EpilogueBegin";
            case PROLOGUE_END -> "PrologueEnd";
        };
    }

    String of(Element element) {
        boolean marked =
                element.isDiscarded() && element.kind() == Kind.FUNCTION && options.has(ViewAttribute.DISCARDED);
        return "{" + element.kind().label() + "}" + description(element) + (marked ? " {Discarded}" : "");
    }

    private String description(Element element) {
        String name = " " + quoted(element.name());
        if (element.kind().isFunction()) {
            return " " + functionAttributes(element) + quoted(element.name()) + arrow(element.type());
        }
        if (element.category() == Category.SYMBOLS) {
            return " " + symbol(element);
        }
        return switch (element.kind()) {
            case ROOT -> name + (options.has(ViewAttribute.FORMAT) ? " -> " + format : "");
            case BLOCK, TRY_BLOCK, CATCH_BLOCK -> "";
            case LINE -> options.has(ViewAttribute.QUALIFIER) ? qualifiers(element) : "";
            case CLASS, STRUCTURE, UNION, BASE_TYPE -> name + size(element);
            case ENUMERATION ->
                (element.flag(Dwarf.DW_AT_enum_class) ? " class" : "")
                        + name
                        + (element.type() == null ? "" : arrow(element.type()));
            case ENUMERATOR -> name + " = " + quoted(constant(element));
            case ARRAY -> " " + offset(element.type()) + quoted(element.name());
            case SUBRANGE -> arrow(element.type()) + name;
            case TYPEDEF -> name + arrow(underlying(element));
            case TEMPLATE_ALIAS, TEMPLATE_TYPE -> name + arrow(element.type());
            case TEMPLATE_VALUE -> name + " -> " + offset(element.type()) + quoted(constant(element)) + name;
            case TEMPLATE_TEMPLATE ->
                name + " -> " + offset(null) + quoted(element.string(Dwarf.DW_AT_GNU_template_name));
            case IMPORTED_DECLARATION, IMPORTED_MODULE ->
                " " + offset(element.type()) + access(element, Dwarf.DW_ACCESS_private)
                        + quoted(element.type() == null ? "" : element.type().name());
            default -> name;
        };
    }

    /** The arguments of a template's instance: {@code <int, 0x3>}. */
    String templateArguments(Element scope) {
        return scope.children().stream()
                .filter(child -> child.kind().isTemplateParameter())
                .sorted(Order.of(ViewOptions.SortKey.OFFSET))
                .map(parameter -> switch (parameter.kind()) {
                    case TEMPLATE_VALUE -> constant(parameter);
                    case TEMPLATE_TEMPLATE -> parameter.string(Dwarf.DW_AT_GNU_template_name);
                    default -> typeName(parameter.type());
                })
                .collect(Collectors.joining(", ", "<", ">"));
    }

    private static String functionAttributes(Element function) {
        if (function.kind() == Kind.CALL_SITE) {
            return "";
        }
        Element origin = function.reference() == null ? function : function.reference();
        return (function.isExternal() ? "extern " : "")
                + access(function, usualAccess(function))
                + word(INLINING, origin.constant(Dwarf.DW_AT_inline, Dwarf.DW_INL_not_inlined))
                + word(VIRTUALITY, function.constant(Dwarf.DW_AT_virtuality, Dwarf.DW_VIRTUALITY_none));
    }

    private String symbol(Element symbol) {
        boolean isPart = symbol.kind() == Kind.MEMBER || symbol.kind() == Kind.INHERITANCE;
        String attributes = (symbol.isExternal() ? "extern " : "")
                + access(symbol, isPart ? usualAccess(symbol) : 0)
                + word(VIRTUALITY, symbol.constant(Dwarf.DW_AT_virtuality, Dwarf.DW_VIRTUALITY_none));
        long bits = symbol.constant(Dwarf.DW_AT_bit_size, 0);
        String value = constant(symbol);
        return attributes
                + switch (symbol.kind()) {
                    case MORE_PARAMETERS -> quoted(symbol.name());
                    case INHERITANCE -> offset(symbol.type()) + quoted(typeName(symbol.type()));
                    default ->
                        quoted(symbol.name())
                                + (bits == 0 ? "" : ":" + bits)
                                + arrow(underlying(symbol))
                                + (value.isEmpty() ? "" : " = " + quoted(value));
                };
    }

    private static int usualAccess(Element element) {
        Element parent = element.parent();
        if (parent == null || !parent.kind().isAggregate()) {
            return 0;
        }
        return parent.kind() == Kind.CLASS ? Dwarf.DW_ACCESS_private : Dwarf.DW_ACCESS_public;
    }

    private static String access(Element element, int usual) {
        return word(ACCESS, element.constant(Dwarf.DW_AT_accessibility, usual));
    }

    private static String word(List<String> words, long code) {
        return code >= 0 && code < words.size() ? words.get((int) code) : "";
    }

    private static String constant(Element element) {
        AttributeValue value = element.value(Dwarf.DW_AT_const_value);
        if (value == null) {
            return "";
        }
        if (value.isBlock()) {
            return HexFormat.of().formatHex(value.bytes());
        }
        if (!value.isConstant()) {
            return element.string(Dwarf.DW_AT_const_value);
        }
        boolean negative = value.form() == Dwarf.DW_FORM_sdata && value.number() < 0;
        return (negative ? "-0x" : "0x") + Long.toHexString(negative ? -value.number() : value.number());
    }

    private String size(Element type) {
        long bytes = type.constant(Dwarf.DW_AT_byte_size, 0);
        return options.has(ViewAttribute.SIZE) && bytes != 0 ? " [Size = " + bytes + "]" : "";
    }

    private String qualifiers(Element line) {
        StringBuilder text = new StringBuilder();
        for (LineTable.Mark mark : LineTable.Mark.values()) {
            text.append(line.marks().contains(mark) ? " {" + markName(mark) + "}" : "");
            text.append(mark == LineTable.Mark.NEW_STATEMENT && line.discriminator() != 0 ? " {Discriminator}" : "");
        }
        return text + " " + quoted(line.file());
    }

    /** The element's type, looking through typedefs if that is asked for. */
    private @Nullable Element underlying(Element element) {
        Element type = element.type();
        int steps = options.has(ViewAttribute.UNDERLYING) ? LONGEST_ALIAS_CHAIN : 0;
        while (type != null && type.kind() == Kind.TYPEDEF && steps-- > 0) {
            type = type.type();
        }
        return type;
    }

    private String arrow(@Nullable Element type) {
        return " -> " + offset(type) + quoted(typeName(type));
    }

    String offset(@Nullable Element element) {
        return options.has(ViewAttribute.OFFSET) ? "[" + hex(element == null ? 0 : element.offset()) + "]" : "";
    }

    private String typeName(@Nullable Element type) {
        if (type == null) {
            return "void";
        }
        StringBuilder name = new StringBuilder(type.name());
        boolean qualifies =
                options.has(ViewAttribute.QUALIFIED) && type.kind().modifier().isEmpty();
        for (Element scope = type.parent(); qualifies && scope != null && scope.level() > 1; scope = scope.parent()) {
            name.insert(0, scope.name().isEmpty() ? "" : scope.name() + "::");
        }
        return name.toString();
    }
}
