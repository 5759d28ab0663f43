package dev.wavesmith.binary.dwarf;

import dev.wavesmith.binary.ByteReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The shape that entries share: their tag, and the name and form of each attribute. */
record Abbreviation(int tag, boolean hasChildren, List<Attribute> attributes) {
    record Attribute(int name, int form, long implicitConstant) {}

    /** Reads one unit's abbreviations, by their codes. */
    static Map<Long, Abbreviation> readTable(ByteReader in) {
        Map<Long, Abbreviation> table = new HashMap<>();
        for (long code = in.uleb128(); code != 0; code = in.uleb128()) {
            table.put(code, new Abbreviation((int) in.uleb128(), in.u8() != 0, readAttributes(in)));
        }
        return table;
    }

    private static List<Attribute> readAttributes(ByteReader in) {
        List<Attribute> attributes = new ArrayList<>();
        while (true) {
            int name = (int) in.uleb128();
            int form = (int) in.uleb128();
            if (name == 0 && form == 0) {
                return attributes;
            }
            attributes.add(new Attribute(name, form, form == Dwarf.DW_FORM_implicit_const ? in.sleb128() : 0));
        }
    }
}
