package dev.wavesmith.binary.elf;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;

/** An object under construction: sections, symbols and relocations, in the order they were first named. */
public final class ObjectFile {
    private final ElfTarget target;
    private final Map<String, Section> sections = new LinkedHashMap<>();
    private final Map<String, Symbol> symbols = new LinkedHashMap<>();

    public ObjectFile(ElfTarget target) {
        this.target = target;
    }

    /** Returns the section of that name; the first call creates it with the given type and flags. */
    public Section section(String name, int type, int flags) {
        Section section = sections.get(name);
        if (section == null) {
            section = new Section(name, type, flags);
            sections.put(name, section);
        }
        return section;
    }

    /** Returns the symbol of that name, which starts out global and undefined. */
    public Symbol symbol(String name) {
        Symbol symbol = symbols.get(name);
        if (symbol == null) {
            symbol = new Symbol(name);
            symbols.put(name, symbol);
        }
        return symbol;
    }

    /** Writes the input for a linker. */
    public byte[] toRelocatable() {
        return RelocatableWriter.write(this);
    }

    /**
     * Links this object on its own into a shared object that a runtime can load. Every defined symbol is bound here;
     * undefined ones, which must be reached through 64-bit addresses or the global offset table, are left to the loader.
     */
    public byte[] toSharedObject() {
        return new SharedObjectWriter(this).write();
    }

    ElfTarget target() {
        return target;
    }

    Collection<Section> sections() {
        return sections.values();
    }

    Collection<Symbol> symbols() {
        return symbols.values();
    }
}
