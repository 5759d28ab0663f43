package dev.wavesmith.ir.text;

import dev.wavesmith.ir.Attribute;
import dev.wavesmith.ir.AttributeSet;
import dev.wavesmith.ir.internal.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;

/** The keyword attributes: what follows each, and the order in which LLVM prints them. */
final class AttributeSyntax {
    /** What follows the keyword. */
    enum Shape {
        NOTHING,
        TYPE,
        /** A bare number, as in {@code align 4}. */
        ALIGNMENT,
        /** Anything in parentheses, which is kept as written. */
        TEXT,
        /** A type and two bounds. */
        RANGE
    }

    private static final Map<String, Shape> SHAPES = new LinkedHashMap<>(256);
    private static final Map<String, Integer> RANKS = new HashMap<>(256);

    static {
        add(Shape.NOTHING, "allocalign allocptr alwaysinline argmemonly builtin cold convergent");
        add(Shape.TEXT, "dead_on_return");
        add(Shape.NOTHING, "dead_on_unwind");
        add(Shape.NOTHING, "disable_sanitizer_instrumentation fn_ret_thunk_extern hot hybrid_patchable immarg inreg");
        add(
                Shape.NOTHING,
                "inaccessiblememonly inaccessiblemem_or_argmemonly inlinehint jumptable minsize mustprogress");
        add(Shape.NOTHING, "naked nest noalias nobuiltin nocallback nocapture nocf_check nocreateundeforpoison");
        add(Shape.NOTHING, "nodivergencesource noduplicate noext nofree noimplicitfloat noinline nomerge nooutline");
        add(
                Shape.NOTHING,
                "noprofile norecurse noredzone noreturn nosanitize_bounds nosanitize_coverage nosync noundef");
        add(Shape.NOTHING, "nounwind nonlazybind nonnull null_pointer_is_valid optforfuzzing optdebug optsize optnone");
        add(
                Shape.NOTHING,
                "presplitcoroutine readnone readonly returned returns_twice signext safestack sanitize_address");
        add(Shape.NOTHING, "sanitize_hwaddress sanitize_memtag sanitize_memory sanitize_numerical_stability");
        add(Shape.NOTHING, "sanitize_realtime sanitize_thread sanitize_type shadowcallstack skipprofile speculatable");
        add(Shape.NOTHING, "speculative_load_hardening ssp sspreq sspstrong strictfp swiftasync swifterror swiftself");
        add(Shape.NOTHING, "willreturn writable writeonly zeroext");
        add(
                Shape.NOTHING,
                "coro_elide_safe coro_only_destroy_when_complete sanitize_alloc_token sanitize_realtime_blocking");
        add(Shape.NOTHING, "flatten noipa");
        add(Shape.TYPE, "byref byval elementtype inalloca preallocated sret");
        add(Shape.ALIGNMENT, "align");
        add(Shape.TEXT, "allockind allocsize captures dereferenceable dereferenceable_or_null memory nofpclass");
        add(Shape.TEXT, "alignstack denormal_fpenv uwtable vscale_range");
        add(Shape.RANGE, "range");
        add(Shape.TEXT, "initializes");
    }

    private AttributeSyntax() {}

    static Set<String> keywords() {
        return SHAPES.keySet();
    }

    static Shape shape(String keyword) {
        return SHAPES.getOrDefault(keyword, Shape.TEXT);
    }

    /** The attributes as they stand in a signature, or with {@code inGroup} as they stand in a numbered group. */
    static String print(AttributeSet set, boolean inGroup) {
        List<Attribute> attributes = new ArrayList<>(set.all());
        attributes.sort(AttributeSyntax::compare);
        StringJoiner text = new StringJoiner(" ");
        for (Attribute attribute : attributes) {
            text.add(print(attribute, inGroup));
        }
        return text.toString();
    }

    private static String print(Attribute attribute, boolean inGroup) {
        String key = attribute.key();
        String value = attribute.value();
        if (attribute.quoted()) {
            return Names.stringLiteral(key) + (value.isEmpty() ? "" : "=" + Names.stringLiteral(value));
        }
        if (attribute.type() != null) {
            return key + "(" + attribute.type() + (value.isEmpty() ? "" : " " + value) + ")";
        }
        if (inGroup && (key.equals("align") || key.equals("alignstack"))) {
            return key + "=" + value;
        }
        if (shape(key) == Shape.ALIGNMENT) {
            return key + " " + value;
        }
        return value.isEmpty() ? key : key + "(" + value + ")";
    }

    private static int compare(Attribute a, Attribute b) {
        int order = Integer.compare(rank(a), rank(b));
        return order != 0 ? order : a.key().compareTo(b.key());
    }

    private static int rank(Attribute attribute) {
        return attribute.quoted() ? Integer.MAX_VALUE : RANKS.getOrDefault(attribute.key(), RANKS.size());
    }

    private static void add(Shape shape, String keywords) {
        for (String keyword : keywords.split(" ", -1)) {
            SHAPES.put(keyword, shape);
            RANKS.put(keyword, RANKS.size());
        }
    }
}
