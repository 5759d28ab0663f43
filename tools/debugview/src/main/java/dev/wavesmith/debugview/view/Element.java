package dev.wavesmith.debugview.view;

import dev.wavesmith.binary.dwarf.AddressRange;
import dev.wavesmith.binary.dwarf.AttributeValue;
import dev.wavesmith.binary.dwarf.DebugEntry;
import dev.wavesmith.binary.dwarf.Dwarf;
import dev.wavesmith.binary.dwarf.LineTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A node of the view. What only matters for printing stays in its DWARF entry, if it has one. */
final class Element {
    private final Kind kind;
    private final @Nullable Element parent;
    private final @Nullable DebugEntry entry;
    private final long offset;
    private final int level;
    private final List<Element> children = new ArrayList<>();
    private final List<Element> lines = new ArrayList<>();
    private String name = "";
    private String file = "";
    private int line;
    private int discriminator;
    private Set<LineTable.Mark> marks = Set.of();
    private List<AddressRange> ranges = List.of();
    private @Nullable Element type;
    private @Nullable Element reference;
    private boolean external;
    private boolean discarded;
    private boolean global;

    /** Makes an element and adds it to its parent. The offset of a line or an instruction is its address. */
    Element(Kind kind, @Nullable Element parent, @Nullable DebugEntry entry, long offset) {
        this.kind = kind;
        this.parent = parent;
        this.entry = entry;
        this.offset = offset;
        this.level = parent == null ? 0 : parent.level + 1;
        if (parent != null) {
            (kind.category() == Category.LINES ? parent.lines : parent.children).add(this);
        }
    }

    Kind kind() {
        return kind;
    }

    Category category() {
        return kind.category();
    }

    @Nullable
    Element parent() {
        return parent;
    }

    @Nullable
    DebugEntry entry() {
        return entry;
    }

    long offset() {
        return offset;
    }

    int level() {
        return level;
    }

    /** Scopes, symbols and types, in the order that they are shown in. */
    List<Element> children() {
        return children;
    }

    /** Lines and instructions, which are shown after the children. */
    List<Element> lines() {
        return lines;
    }

    /** Visits this element and all below it, in the order that they are shown in. */
    void forEach(Consumer<Element> action) {
        action.accept(this);
        children.forEach(child -> child.forEach(action));
        lines.forEach(action);
    }

    List<Element> all() {
        List<Element> all = new ArrayList<>();
        forEach(all::add);
        return all;
    }

    String name() {
        return name;
    }

    void setName(String name) {
        this.name = name;
    }

    String linkageName() {
        String own = string(
                value(Dwarf.DW_AT_linkage_name) == null ? Dwarf.DW_AT_MIPS_linkage_name : Dwarf.DW_AT_linkage_name);
        if (!own.isEmpty() || kind != Kind.FUNCTION || ranges.isEmpty()) {
            return own;
        }
        // A function with code has a symbol: that of its declaration, or else its plain name.
        String declared = reference == null ? "" : reference.string(Dwarf.DW_AT_linkage_name);
        return declared.isEmpty() ? name : declared;
    }

    String file() {
        return file;
    }

    /** Where it is declared, which decides its place in its scope. */
    int line() {
        return line;
    }

    /** For an inlined function, the line of the call. */
    int shownLine() {
        return kind == Kind.INLINED_FUNCTION ? (int) constant(Dwarf.DW_AT_call_line, 0) : line;
    }

    int discriminator() {
        return discriminator;
    }

    void setPosition(String file, int line, int discriminator) {
        this.file = file;
        this.line = line;
        this.discriminator = discriminator;
    }

    Set<LineTable.Mark> marks() {
        return marks;
    }

    void setMarks(Set<LineTable.Mark> marks) {
        this.marks = marks;
    }

    List<AddressRange> ranges() {
        return ranges;
    }

    void setRanges(List<AddressRange> ranges) {
        this.ranges = ranges;
    }

    @Nullable
    Element type() {
        return type;
    }

    void setType(@Nullable Element type) {
        this.type = type;
    }

    /** The declaration that this defines, or the abstract element that this is an instance of. */
    @Nullable
    Element reference() {
        return reference;
    }

    void setReference(@Nullable Element reference) {
        this.reference = reference;
    }

    boolean isExternal() {
        return external;
    }

    void setExternal(boolean external) {
        this.external = external;
    }

    /** Whether the linker dropped its code. */
    boolean isDiscarded() {
        return discarded;
    }

    void markDiscarded() {
        discarded = true;
    }

    /** Whether another compile unit refers to it. */
    boolean isGlobal() {
        return global;
    }

    void markGlobal() {
        global = true;
    }

    /** Whether it stands for a symbol of an inlined function that the optimizer removed. */
    boolean isInserted() {
        return entry == null && category() == Category.SYMBOLS;
    }

    boolean isTemplate() {
        return children.stream().anyMatch(child -> child.kind.isTemplateParameter());
    }

    boolean flag(int attribute) {
        return entry != null && entry.flag(attribute);
    }

    long constant(int attribute, long otherwise) {
        return entry == null ? otherwise : entry.constant(attribute, otherwise);
    }

    String string(int attribute) {
        return entry == null ? "" : entry.string(attribute);
    }

    @Nullable
    AttributeValue value(int attribute) {
        return entry == null ? null : entry.value(attribute);
    }
}
