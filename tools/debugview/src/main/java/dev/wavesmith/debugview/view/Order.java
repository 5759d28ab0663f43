package dev.wavesmith.debugview.view;

import java.util.Comparator;

/** The orders of {@code --output-sort}. Each key has the others behind it, so the result does not depend on the input's order. */
final class Order {
    private static final Comparator<Element> LINE = Comparator.comparingInt(Element::line);
    private static final Comparator<Element> NAME = Comparator.comparing(Element::name);
    private static final Comparator<Element> KIND =
            Comparator.comparing(element -> element.kind().label());
    private static final Comparator<Element> OFFSET = Comparator.comparingLong(Element::offset);

    private Order() {}

    static Comparator<Element> of(ViewOptions.SortKey key) {
        return switch (key) {
            case NONE, ID -> (_, _) -> 0;
            case KIND -> KIND.thenComparing(NAME).thenComparing(LINE).thenComparing(OFFSET);
            case LINE -> LINE.thenComparing(NAME).thenComparing(KIND).thenComparing(OFFSET);
            case NAME -> NAME.thenComparing(LINE).thenComparing(KIND).thenComparing(OFFSET);
            case OFFSET -> OFFSET;
        };
    }
}
