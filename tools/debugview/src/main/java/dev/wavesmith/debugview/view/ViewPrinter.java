package dev.wavesmith.debugview.view;

import dev.wavesmith.debugview.view.ViewOptions.Part;
import dev.wavesmith.debugview.view.ViewOptions.Report;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

/** Writes one view: as a tree, or as the reports of a selection; each compile unit is followed by its statistics. */
final class ViewPrinter {
    private final LogicalView view;
    private final ViewOptions options;
    private final Page page;
    private final ViewFilter visibility;
    private final List<Element> printed = new ArrayList<>();
    private String source = "";

    ViewPrinter(LogicalView view, Page page) {
        this.view = view;
        this.options = view.options();
        this.page = page;
        this.visibility = new ViewFilter(options);
        visibility.include(view.root());
    }

    void print() {
        boolean selects = !options.selection().isEmpty();
        boolean inContext = options.has(Report.PARENTS) || options.has(Report.CHILDREN) || options.has(Report.VIEW);
        if (options.has(Report.LIST) || (selects && !inContext)) {
            print(true);
        }
        if (inContext || (!selects && !options.has(Report.LIST))) {
            print(false);
        }
    }

    void printHeading() {
        page.plain("\nLogical View:");
        page.element(view.root(), view.text().of(view.root()));
    }

    void printAlone(Element unit) {
        printUnit(unit, Objects.requireNonNull(view.units().get(unit)), options.has(Report.LIST));
    }

    private void print(boolean asList) {
        page.setIndents(!asList);
        printHeading();
        for (Element unit : options.maxLevel() > 0 ? view.root().children() : List.<Element>of()) {
            Details details = view.units().get(unit);
            if (details != null) {
                printUnit(unit, details, asList);
            }
        }
    }

    private void printUnit(Element unit, Details details, boolean asList) {
        printed.clear();
        source = "";
        page.plain("");
        if (asList) {
            printElement(unit, details);
            matches(unit).stream()
                    .filter(visibility::shows)
                    .sorted(Order.of(options.sortKey()))
                    .forEach(element -> printElement(element, details));
        } else {
            printTree(unit, details, options.selection().isEmpty() ? _ -> true : context(unit)::contains);
        }
        if (options.has(Part.WARNINGS)) {
            Statistics.writeWarnings(unit, options.warnings(), details, page);
        }
        if (options.has(Part.SUMMARY)) {
            List<Element> all =
                    unit.all().stream().filter(visibility::isCounted).toList();
            // The unit is only the heading of a selection.
            if (!options.selection().isEmpty()) {
                printed.remove(unit);
            }
            Statistics.writeCounts(List.of("Total", "Printed"), List.of(all, printed), page);
        }
        if (options.has(Part.SIZES)) {
            Statistics.writeSizes(unit, view.text(), options.maxLevel(), page);
        }
    }

    private List<Element> matches(Element unit) {
        ViewSelection selection = options.selection();
        return unit.all().stream()
                .skip(1)
                .filter(element -> selection.isEmpty() || selection.matches(element))
                .toList();
    }

    /** The selected elements and the scopes around them; for children, also what shares the nearest scope. */
    private Set<Element> context(Element unit) {
        Set<Element> context = new HashSet<>(List.of(unit));
        Set<Element> opened = new HashSet<>();
        for (Element match : matches(unit)) {
            Element outer = match;
            while (outer != null && context.add(outer)) {
                outer = outer.parent();
            }
            Element scope = match.category() == Category.SCOPES ? match : match.parent();
            if (scope != null && (options.has(Report.VIEW) || options.has(Report.CHILDREN))) {
                opened.add(scope);
            }
        }
        for (Element scope : opened) {
            context.addAll(options.has(Report.VIEW) ? scope.all() : scope.children());
            context.addAll(scope.lines());
        }
        return context;
    }

    private void printTree(Element element, Details details, Predicate<Element> wanted) {
        if (visibility.shows(element) && wanted.test(element)) {
            printElement(element, details);
            element.children().forEach(child -> printTree(child, details, wanted));
            element.lines().forEach(line -> printTree(line, details, wanted));
        }
    }

    private void printElement(Element element, Details details) {
        if (options.namesSources()
                && !element.file().isEmpty()
                && !element.file().equals(source)) {
            source = element.file();
            page.source(element);
        }
        page.element(element, view.text().of(element));
        details.write(element, page);
        printed.add(element);
    }
}
