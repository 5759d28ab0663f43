package dev.wavesmith.binary.elf;

import dev.wavesmith.binary.ByteWriter;
import java.util.ArrayList;
import java.util.List;

/** Bytes, some of which wait for the address of a symbol. */
public final class SectionData {
    /** A place for the linker to fill in. A symbol with the name of a section stands for the start of that section. */
    public record Fixup(int offset, RelocationKind type, String symbol, long addend) {}

    private final ByteWriter bytes = new ByteWriter();
    private final List<Fixup> fixups = new ArrayList<>();

    public ByteWriter bytes() {
        return bytes;
    }

    /** In the order of their offsets. */
    public List<Fixup> fixups() {
        return fixups;
    }

    public int size() {
        return bytes.size();
    }

    /** Appends room for an address. */
    public void reference(RelocationKind type, String symbol, long addend) {
        fixups.add(new Fixup(bytes.size(), type, symbol, addend));
        bytes.zeros(type.size());
    }

    public void append(SectionData more) {
        for (Fixup fixup : more.fixups) {
            fixups.add(new Fixup(size() + fixup.offset(), fixup.type(), fixup.symbol(), fixup.addend()));
        }
        bytes.bytes(more.bytes);
    }
}
