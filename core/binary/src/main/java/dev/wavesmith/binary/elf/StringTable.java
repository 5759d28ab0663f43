package dev.wavesmith.binary.elf;

import dev.wavesmith.binary.ByteWriter;
import java.util.HashMap;
import java.util.Map;

/** Zero-terminated strings, each stored once and known by its offset. The empty string is at offset zero. */
final class StringTable {
    private final ByteWriter out;
    private final Map<String, Integer> offsets = new HashMap<>();

    /** Starts a table in an empty buffer. */
    StringTable(ByteWriter out) {
        this.out = out;
        out.u8(0);
        offsets.put("", 0);
    }

    /** Adds the string if it is new. */
    int offsetOf(String text) {
        Integer offset = offsets.get(text);
        if (offset == null) {
            offset = out.size();
            offsets.put(text, offset);
            out.cString(text);
        }
        return offset;
    }
}
