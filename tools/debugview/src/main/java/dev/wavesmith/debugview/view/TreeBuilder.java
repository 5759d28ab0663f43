package dev.wavesmith.debugview.view;

import dev.wavesmith.binary.dwarf.AddressRange;
import dev.wavesmith.binary.dwarf.CompileUnit;
import dev.wavesmith.binary.dwarf.DebugEntry;
import dev.wavesmith.binary.dwarf.Dwarf;
import dev.wavesmith.binary.dwarf.DwarfFile;
import dev.wavesmith.binary.dwarf.LineTable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes the tree: an element for each entry, then the links between them, then names, then lines and instructions. */
final class TreeBuilder {
    /** The attributes through which an entry takes on the properties of another. */
    private static final int[] REFERENCES = {
        Dwarf.DW_AT_abstract_origin, Dwarf.DW_AT_specification, Dwarf.DW_AT_call_origin
    };

    private final DwarfFile dwarf;
    private final CodeLines code;
    private final ViewOptions options;
    private final boolean insertsSymbols;
    private final Map<DebugEntry, Element> elements = new LinkedHashMap<>();
    private final Map<Element, LineTable> lineTables = new LinkedHashMap<>();

    TreeBuilder(DwarfFile dwarf, CodeLines code, ViewOptions options, boolean insertsSymbols) {
        this.dwarf = dwarf;
        this.code = code;
        this.options = options;
        this.insertsSymbols = insertsSymbols;
    }

    Element build(String fileName, boolean withLines, boolean withInstructions) {
        Element root = new Element(Kind.ROOT, null, null, 0);
        root.setName(options.pathText(fileName));
        for (CompileUnit unit : dwarf.units()) {
            LineTable lines = unit.readLineTable();
            Element element = add(unit.root(), root, lines);
            if (element != null) {
                lineTables.put(element, lines);
            }
        }
        elements.forEach(this::link);
        if (insertsSymbols) {
            elements.values().forEach(TreeBuilder::insertRemovedSymbols);
        }
        new Namer(options).nameAll(root);
        lineTables.forEach((unit, lines) -> code.place(unit, lines, withLines, withInstructions));
        root.forEach(scope -> scope.children().sort(Order.of(options.sortKey())));
        return root;
    }

    /** The line table of each compile unit. */
    Map<Element, LineTable> lineTables() {
        return lineTables;
    }

    private @Nullable Element add(DebugEntry entry, Element parent, LineTable lines) {
        Kind kind = Kind.ofTag(entry.tag());
        // As in LLVM, symbols that are not printed are neither counted nor compared.
        if (kind == null || (kind.category() == Category.SYMBOLS && !options.readsSymbols())) {
            return null;
        }
        Element element = new Element(kind, parent, entry, entry.offset());
        elements.put(entry, element);
        element.setName(entry.string(Dwarf.DW_AT_name));
        element.setExternal(entry.flag(Dwarf.DW_AT_external));
        element.setPosition(
                CodeLines.forwardSlashes(lines.file(entry.constant(Dwarf.DW_AT_decl_file, -1))),
                (int) entry.constant(Dwarf.DW_AT_decl_line, 0),
                (int) entry.constant(Dwarf.DW_AT_GNU_discriminator, 0));
        List<AddressRange> ranges = entry.ranges();
        element.setRanges(ranges.stream()
                .filter(range -> !parent.isDiscarded() && code.isLive(range.start()))
                .toList());
        if (parent.isDiscarded()
                || (kind == Kind.FUNCTION
                        && !ranges.isEmpty()
                        && element.ranges().isEmpty())) {
            element.markDiscarded();
        }
        for (DebugEntry child : entry.children()) {
            add(child, element, lines);
        }
        return element;
    }

    private void link(DebugEntry entry, Element element) {
        element.setType(follow(entry, entry.has(Dwarf.DW_AT_import) ? Dwarf.DW_AT_import : Dwarf.DW_AT_type));
        for (int attribute : REFERENCES) {
            if (entry.has(attribute)) {
                element.setReference(follow(entry, attribute));
            }
        }
        Element declaration = element.reference();
        if (element.kind().isFunction()
                && declaration != null
                && entry.has(Dwarf.DW_AT_specification)
                && declaration.flag(Dwarf.DW_AT_external)) {
            declaration.setExternal(false);
            element.setExternal(true);
        }
    }

    private @Nullable Element follow(DebugEntry entry, int attribute) {
        DebugEntry target = entry.reference(attribute);
        Element element = target == null ? null : elements.get(target);
        if (target != null && element != null && !target.unit().equals(entry.unit())) {
            element.markGlobal();
        }
        return element;
    }

    /** An instance of an inline function lacks the symbols that the optimizer removed; this puts them back. */
    private static void insertRemovedSymbols(Element instance) {
        Element origin = instance.reference();
        if (origin == null
                || instance.value(Dwarf.DW_AT_abstract_origin) == null
                || instance.kind() == Kind.CALL_SITE) {
            return;
        }
        for (Element symbol : List.copyOf(origin.children())) {
            if (symbol.category() == Category.SYMBOLS
                    && instance.children().stream().noneMatch(child -> symbol.equals(child.reference()))) {
                new Element(symbol.kind(), instance, null, instance.offset()).setReference(symbol);
            }
        }
    }
}
