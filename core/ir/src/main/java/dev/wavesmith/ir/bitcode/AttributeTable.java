package dev.wavesmith.ir.bitcode;

import dev.wavesmith.ir.Attribute;
import dev.wavesmith.ir.AttributeList;
import dev.wavesmith.ir.AttributeSet;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.upgrade.Upgrades;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** The attribute lists of a file, by number. */
final class AttributeTable {
    static final int ENUM = 0;
    static final int INTEGER = 1;
    static final int STRING = 3;
    static final int STRING_WITH_VALUE = 4;
    static final int TYPE = 6;
    static final int RANGE = 7;
    static final int RANGE_LIST = 8;
    static final int FUNCTION_SLOT = -1;
    static final int MAXIMUM_SLOT = 1 << 16;

    /** By code. */
    static final List<String> KEYS =
            List.of(("none align alwaysinline byval inlinehint inreg minsize naked nest noalias "
                            + "nobuiltin nocapture noduplicate noimplicitfloat noinline nonlazybind noredzone noreturn nounwind optsize "
                            + "readnone readonly returned returns_twice signext alignstack ssp sspreq sspstrong sret "
                            + "sanitize_address sanitize_thread sanitize_memory uwtable zeroext builtin cold optnone inalloca nonnull "
                            + "jumptable dereferenceable dereferenceable_or_null convergent safestack argmemonly swiftself "
                            + "swifterror norecurse inaccessiblememonly inaccessiblemem_or_argmemonly allocsize writeonly "
                            + "speculatable strictfp sanitize_hwaddress nocf_check optforfuzzing shadowcallstack "
                            + "speculative_load_hardening immarg willreturn nofree nosync sanitize_memtag preallocated nomerge "
                            + "null_pointer_is_valid noundef byref mustprogress nocallback hot noprofile vscale_range swiftasync "
                            + "nosanitize_coverage elementtype disable_sanitizer_instrumentation nosanitize_bounds allocalign "
                            + "allocptr allockind presplitcoroutine fn_ret_thunk_extern skipprofile memory nofpclass optdebug "
                            + "writable coro_only_destroy_when_complete dead_on_unwind range sanitize_numerical_stability "
                            + "initializes hybrid_patchable sanitize_realtime sanitize_realtime_blocking coro_elide_safe noext "
                            + "nodivergencesource sanitize_type captures dead_on_return sanitize_alloc_token nocreateundeforpoison "
                            + "denormal_fpenv nooutline")
                    .split(" ", -1));

    /** Slot 0 is the result, and the parameters follow. */
    private record Group(int slot, AttributeSet attributes) {}

    private final TypeTable types;
    private final Map<Long, Group> groups = new HashMap<>();
    private final List<AttributeList> lists = new ArrayList<>(List.of(AttributeList.EMPTY));

    AttributeTable(TypeTable types) {
        this.types = types;
    }

    AttributeList get(long number) {
        return BitcodeException.select(lists, number, "attribute list");
    }

    void readGroups(Bitstream stream) {
        while (stream.nextRecord()) {
            RecordFields fields = stream.fields();
            long number = fields.next();
            int slot = fields.nextInt();
            List<Attribute> attributes = new ArrayList<>();
            while (fields.hasNext()) {
                attributes.add(Upgrades.valueAttribute(attribute(fields)));
            }
            AttributeSet set = AttributeSet.of(attributes);
            groups.put(number, new Group(slot, slot == FUNCTION_SLOT ? Upgrades.functionAttributes(set) : set));
        }
    }

    void readLists(Bitstream stream) {
        while (stream.nextRecord()) {
            AttributeList list = AttributeList.EMPTY;
            while (stream.fields().hasNext()) {
                Group group = groups.get(stream.fields().next());
                if (group == null || group.slot() < FUNCTION_SLOT || group.slot() > MAXIMUM_SLOT) {
                    throw new BitcodeException("an attribute group is missing");
                }
                list = switch (group.slot()) {
                    case FUNCTION_SLOT -> list.withFunction(group.attributes());
                    case 0 -> list.withResult(group.attributes());
                    default -> list.withParameter(group.slot() - 1, group.attributes());
                };
            }
            lists.add(list);
        }
    }

    private Attribute attribute(RecordFields fields) {
        int form = fields.nextInt();
        if (form == STRING || form == STRING_WITH_VALUE) {
            return Attribute.string(fields.zeroTerminatedText(), form == STRING ? "" : fields.zeroTerminatedText());
        }
        String key = BitcodeException.select(KEYS, fields.next(), "attribute");
        return switch (form) {
            case ENUM -> Attribute.of(key);
            case INTEGER -> Attribute.of(key, AttributeValues.text(key, fields.next()));
            case TYPE -> Attribute.of(key, types.get(fields.next()));
            case RANGE -> {
                Type type = types.integer(fields.next());
                yield new Attribute(key, bounds(fields, type.bits()), type, false);
            }
            case RANGE_LIST -> {
                StringJoiner ranges = new StringJoiner(", ");
                long count = fields.next();
                for (int bits = fields.nextInt(); count > 0; count--) {
                    ranges.add("(" + bounds(fields, bits) + ")");
                }
                yield Attribute.of(key, ranges.toString());
            }
            default -> throw BitcodeException.unknown("form of attribute", form);
        };
    }

    private static String bounds(RecordFields fields, int bits) {
        if (bits <= Long.SIZE) {
            return fields.nextSigned() + ", " + fields.nextSigned();
        }
        long words = fields.next();
        return fields.nextWide((int) words) + ", " + fields.nextWide((int) (words >>> Integer.SIZE));
    }
}
