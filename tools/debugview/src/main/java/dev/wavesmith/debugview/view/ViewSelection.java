package dev.wavesmith.debugview.view;

import dev.wavesmith.binary.dwarf.LineTable.Mark;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The {@code --select} options. An element is selected if it meets any of them.
 *
 * @param patterns looked for in names, linkage names, type names and line numbers
 * @param kinds for each category, some of its {@link #kindNames}
 * @param traits some of {@link #TRAITS}
 */
public record ViewSelection(
        List<Pattern> patterns, Set<Long> offsets, Map<Category, List<String>> kinds, List<String> traits) {
    public static final List<String> TRAITS = List.of("Discarded", "Global", "Optimized");

    private static final String TEMPLATE = "Template";
    private static final String DISCRIMINATOR = "Discriminator";

    /** The words that select elements of a category. */
    public static List<String> kindNames(Category category) {
        Stream<String> byKind = Stream.of(Kind.values())
                .filter(kind -> kind.category() == category)
                .flatMap(kind -> kind.selectors().stream());
        Stream<String> others = switch (category) {
            case SCOPES -> Stream.of(TEMPLATE);
            case LINES ->
                Stream.concat(Stream.of(DISCRIMINATOR), Stream.of(Mark.values()).map(ElementText::markName));
            case SYMBOLS, TYPES -> Stream.empty();
        };
        return Stream.concat(byKind, others).distinct().sorted().toList();
    }

    boolean isEmpty() {
        return patterns.isEmpty()
                && offsets.isEmpty()
                && traits.isEmpty()
                && kinds.values().stream().allMatch(List::isEmpty);
    }

    boolean matches(Element element) {
        return texts(element).stream()
                        .anyMatch(text -> !text.isEmpty()
                                && patterns.stream()
                                        .anyMatch(
                                                pattern -> pattern.matcher(text).find()))
                || offsets.contains(element.offset())
                || kinds.getOrDefault(element.category(), List.of()).stream().anyMatch(kind -> isOfKind(element, kind))
                || (traits.contains("Discarded") && element.isDiscarded())
                || (traits.contains("Global") && element.isGlobal())
                || (traits.contains("Optimized") && element.isInserted());
    }

    private static List<String> texts(Element element) {
        List<String> texts = new ArrayList<>(List.of(element.name(), element.linkageName()));
        if (element.kind() == Kind.LINE) {
            texts.add(Integer.toString(element.line()));
            texts.add(element.file());
        } else if (element.type() != null) {
            texts.add(element.type().name());
        }
        return texts;
    }

    private static boolean isOfKind(Element element, String kind) {
        return switch (kind) {
            case TEMPLATE -> element.isTemplate();
            case DISCRIMINATOR -> element.discriminator() != 0;
            default ->
                element.kind().selectors().contains(kind)
                        || element.marks().stream().map(ElementText::markName).anyMatch(kind::equals);
        };
    }
}
