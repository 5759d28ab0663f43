package dev.wavesmith.ir.bitcode;

import dev.wavesmith.ir.Attribute;
import dev.wavesmith.ir.AttributeList;
import dev.wavesmith.ir.Type;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Writes a module's attribute lists, and the groups that they are made of. */
final class AttributeRecords {
    private static final int LIST = 2;
    private static final int GROUP = 3;
    private static final Pattern INTEGER = Pattern.compile("-?\\d+");

    /** The attributes of the function, of its result (slot 0), or of one of the parameters that follow that. */
    record Group(int slot, List<Attribute> attributes) {}

    private final BitstreamWriter out;
    private final Numbering numbering;

    AttributeRecords(BitstreamWriter out, Numbering numbering) {
        this.out = out;
        this.numbering = numbering;
    }

    static List<Group> groupsOf(AttributeList list) {
        List<Group> groups = new ArrayList<>();
        groups.add(new Group(AttributeTable.FUNCTION_SLOT, list.function().all()));
        groups.add(new Group(0, list.result().all()));
        for (int index = 0; index < list.parameters().size(); index++) {
            groups.add(new Group(index + 1, list.parameter(index).all()));
        }
        groups.removeIf(group -> group.attributes().isEmpty());
        return groups;
    }

    void write() {
        List<List<Group>> lists = numbering.attributeLists.all().stream()
                .skip(1)
                .map(AttributeRecords::groupsOf)
                .toList();
        RecordNumbers<Group> groups = new RecordNumbers<>();
        lists.forEach(list -> list.forEach(groups::add));
        out.enter(Bitstream.ATTRIBUTE_GROUPS);
        for (Group group : groups.all()) {
            out.add(groups.of(group) + 1).add(Integer.toUnsignedLong(group.slot()));
            group.attributes().forEach(this::add);
            out.emit(GROUP);
        }
        out.leave();
        out.enter(Bitstream.ATTRIBUTE_LISTS);
        for (List<Group> list : lists) {
            list.forEach(group -> out.add(groups.of(group) + 1));
            out.emit(LIST);
        }
        out.leave();
    }

    private void add(Attribute attribute) {
        String key = attribute.key();
        String value = attribute.value();
        int code = AttributeTable.KEYS.indexOf(key);
        if (attribute.quoted() || code < 0) {
            out.add(value.isEmpty() ? AttributeTable.STRING : AttributeTable.STRING_WITH_VALUE)
                    .addText(key)
                    .add(0);
            if (!value.isEmpty()) {
                out.addText(value).add(0);
            }
        } else if (attribute.type() instanceof Type type && value.isEmpty()) {
            out.add(AttributeTable.TYPE).add(code).add(numbering.types.of(type));
        } else if (attribute.type() instanceof Type type) {
            out.add(AttributeTable.RANGE).add(code).add(type.bits());
            addBounds(integers(value), type.bits());
        } else if (key.equals("initializes")) {
            List<BigInteger> bounds = integers(value);
            out.add(AttributeTable.RANGE_LIST).add(code).add(bounds.size() / 2).add(Long.SIZE);
            addBounds(bounds, Long.SIZE);
        } else if (value.isEmpty() && !key.equals("uwtable")) {
            out.add(AttributeTable.ENUM).add(code);
        } else {
            out.add(AttributeTable.INTEGER).add(code).add(AttributeValues.number(key, value));
        }
    }

    private void addBounds(List<BigInteger> bounds, int bits) {
        if (bits > Long.SIZE) {
            long words = Math.ceilDiv(bits, Long.SIZE);
            out.add(words << Integer.SIZE | words);
        }
        bounds.forEach(bound -> out.addWide(bound, bits));
    }

    private static List<BigInteger> integers(String text) {
        return INTEGER.matcher(text)
                .results()
                .map(match -> new BigInteger(match.group()))
                .toList();
    }
}
