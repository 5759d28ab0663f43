package dev.wavesmith.amdgpu.emit;

import dev.wavesmith.binary.ByteWriter;
import dev.wavesmith.binary.elf.AmdgpuRelocation;
import java.util.ArrayList;
import java.util.List;

/** Bytes, some of which wait for the address of a symbol. */
final class Data {
    /** A place for the linker to fill in. A symbol with the name of a section stands for the start of that section. */
    record Fixup(int offset, AmdgpuRelocation type, String symbol, long addend) {}

    private final ByteWriter bytes = new ByteWriter();
    private final List<Fixup> fixups = new ArrayList<>();

    ByteWriter bytes() {
        return bytes;
    }

    /** In the order of their offsets. */
    List<Fixup> fixups() {
        return fixups;
    }

    int size() {
        return bytes.size();
    }

    /** Appends room for an address. */
    void reference(AmdgpuRelocation type, String symbol, long addend) {
        fixups.add(new Fixup(bytes.size(), type, symbol, addend));
        bytes.zeros(type.size());
    }

    void append(Data more) {
        for (Fixup fixup : more.fixups) {
            fixups.add(new Fixup(size() + fixup.offset(), fixup.type(), fixup.symbol(), fixup.addend()));
        }
        bytes.bytes(more.bytes);
    }
}
