package dev.wavesmith.debugview.view;

import dev.wavesmith.debugview.view.ViewOptions.Part;
import dev.wavesmith.debugview.view.ViewOptions.Report;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The differences between two views. Two elements are the same if their scopes are, and they agree in kind, name, line
 * and type; equal ones pair off in order. Offsets and addresses do not count.
 */
final class ViewComparison {
    private record Identity(Kind kind, String name, int line, String type) {
        static Identity of(Element element) {
            // Files and compile units pair off whatever their names, which usually differ.
            String name = element.level() <= 1 ? "" : element.name();
            return new Identity(
                    element.kind(),
                    name,
                    element.shownLine(),
                    element.type() == null ? "" : element.type().name());
        }
    }

    private static final char MISSING = '-';
    private static final char ADDED = '+';

    private final LogicalView reference;
    private final LogicalView target;
    private final Set<Category> categories;
    private final ViewOptions options;
    private final ViewFilter visibility;
    private final Map<Element, Character> changes = new LinkedHashMap<>();

    /** For a scope of the reference, what only its counterpart in the target holds. */
    private final Map<Element, List<Element>> additions = new HashMap<>();

    private final Map<Element, Element> partners = new HashMap<>();
    private final List<Element> printed = new ArrayList<>();
    private final Page page;

    ViewComparison(LogicalView reference, LogicalView target, Set<Category> categories) {
        this.reference = reference;
        this.target = target;
        this.categories = categories;
        options = reference.options();
        visibility = new ViewFilter(options);
        visibility.include(reference.root());
        visibility.include(target.root());
        page = new Page(options, changes);
        pair(reference.root(), target.root());
    }

    private void pair(Element old, Element counterpart) {
        Map<Identity, Deque<Element>> unpaired = new LinkedHashMap<>();
        contents(counterpart)
                .forEach(element -> unpaired.computeIfAbsent(Identity.of(element), _ -> new ArrayDeque<>())
                        .add(element));
        for (Element element : contents(old)) {
            Element partner = unpaired.getOrDefault(Identity.of(element), new ArrayDeque<>())
                    .poll();
            if (partner == null) {
                mark(element, MISSING);
            } else {
                partners.put(element, partner);
                pair(element, partner);
            }
        }
        for (Element element : unpaired.values().stream().flatMap(Deque::stream).toList()) {
            mark(element, ADDED);
            additions.computeIfAbsent(old, _ -> new ArrayList<>()).add(element);
        }
    }

    private static List<Element> contents(Element scope) {
        return Stream.concat(scope.children().stream(), scope.lines().stream()).toList();
    }

    private void mark(Element top, char change) {
        top.all().stream().filter(this::isCompared).forEach(element -> changes.put(element, change));
    }

    /** Whatever is compared, so are the scopes that hold it. */
    private boolean isInComparedCategory(Element element) {
        return element.category() == Category.SCOPES || categories.contains(element.category());
    }

    private boolean isCompared(Element element) {
        return isInComparedCategory(element)
                && visibility.exists(element)
                && (options.selection().isEmpty() || options.selection().matches(element));
    }

    /** Names each child of a compile unit that the target lacks, or that holds another number of compared elements there. */
    String printOutermost(String title) {
        printHeading();
        List<String> lines = new ArrayList<>();
        reference.root().children().forEach(unit -> describeOutermost(unit, title, lines));
        page.plain(lines.isEmpty() ? "" : "\n" + String.join("\n", lines));
        return page.toString();
    }

    private void describeOutermost(Element scope, String title, List<String> lines) {
        for (Element element : contents(scope)) {
            Element partner = partners.get(element);
            if (isCompared(element) && (partner == null || sizeOf(element) != sizeOf(partner))) {
                lines.add(title + " " + element.kind().label() + " " + ElementText.quoted(element.name())
                        + (element.shownLine() == 0 ? "" : " at line " + element.shownLine()));
            } else {
                describeOutermost(element, title, lines);
            }
        }
    }

    private long sizeOf(Element scope) {
        return scope.all().stream().filter(this::isInComparedCategory).count();
    }

    private void printHeading() {
        page.plain("\nReference: " + ElementText.quoted(reference.root().name()));
        page.plain("Target:    " + ElementText.quoted(target.root().name()));
    }

    String print() {
        printHeading();
        boolean inContext = options.reports().stream().anyMatch(report -> report != Report.LIST);
        if (options.has(Report.LIST)) {
            page.setIndents(false);
            printLists("Missing", MISSING);
            printLists("Added", ADDED);
        }
        if (inContext) {
            page.setIndents(true);
            page.plain("\nLogical View:");
            printTree(reference.root());
            if (options.has(Part.SUMMARY)) {
                Stream<Element> added = additions.values().stream()
                        .flatMap(List::stream)
                        .flatMap(top -> top.all().stream())
                        .filter(changes::containsKey);
                List<Element> all = Stream.concat(
                                reference.root().all().stream().skip(1), added)
                        .filter(visibility::isCounted)
                        .toList();
                Statistics.writeCounts(
                        List.of("Total", "Printed"), List.of(all, printed.subList(1, printed.size())), page);
            }
        }
        if (options.has(Part.SUMMARY)) {
            List<Element> expected = reference.root().all().stream()
                    .filter(this::isInComparedCategory)
                    .filter(visibility::isCounted)
                    .toList();
            Statistics.writeCounts(
                    List.of("Expected", "Missing", "Added"), List.of(expected, changed(MISSING), changed(ADDED)), page);
        }
        return page.toString();
    }

    private List<Element> changed(char change) {
        return changes.entrySet().stream()
                .filter(entry -> entry.getValue() == change)
                .map(Map.Entry::getKey)
                .toList();
    }

    private void printLists(String title, char change) {
        for (Category category : Category.values()) {
            List<Element> elements = changed(change).stream()
                    .filter(element -> element.category() == category)
                    .sorted(Order.of(ViewOptions.SortKey.OFFSET))
                    .toList();
            if (!elements.isEmpty()) {
                page.plain("\n(" + elements.size() + ") " + title + " " + category.title() + ":");
                elements.stream()
                        .filter(visibility::shows)
                        .forEach(element ->
                                page.element(element, reference.text().of(element)));
            }
        }
    }

    private void printTree(Element element) {
        if (!visibility.shows(element)) {
            return;
        }
        printed.add(element);
        page.plain((element.level() == 1 ? "\n" : "")
                + page.prefix(element)
                + reference.text().of(element));
        List<Element> added = additions.getOrDefault(element, List.of()).stream()
                .filter(top -> top.all().stream().anyMatch(changes::containsKey))
                .toList();
        Stream.concat(element.children().stream(), added.stream().filter(child -> child.category() != Category.LINES))
                .sorted(Order.of(options.sortKey()))
                .forEach(this::printTree);
        Stream.concat(element.lines().stream(), added.stream().filter(line -> line.category() == Category.LINES))
                .sorted(Order.of(ViewOptions.SortKey.OFFSET))
                .forEach(this::printTree);
    }
}
