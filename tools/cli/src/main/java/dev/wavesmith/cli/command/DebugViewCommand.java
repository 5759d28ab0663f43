package dev.wavesmith.cli.command;

import dev.wavesmith.binary.MalformedBinaryException;
import dev.wavesmith.cli.Command;
import dev.wavesmith.cli.CommandException;
import dev.wavesmith.cli.Environment;
import dev.wavesmith.cli.options.CommandArguments;
import dev.wavesmith.cli.options.Option;
import dev.wavesmith.cli.options.Syntax;
import dev.wavesmith.cli.options.UsageException;
import dev.wavesmith.debugview.view.Category;
import dev.wavesmith.debugview.view.CompressedElf;
import dev.wavesmith.debugview.view.LogicalView;
import dev.wavesmith.debugview.view.ViewAttribute;
import dev.wavesmith.debugview.view.ViewOptions;
import dev.wavesmith.debugview.view.ViewOptions.Part;
import dev.wavesmith.debugview.view.ViewOptions.Report;
import dev.wavesmith.debugview.view.ViewOptions.SortKey;
import dev.wavesmith.debugview.view.ViewOptions.Warning;
import dev.wavesmith.debugview.view.ViewSelection;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code llvm-debuginfo-analyzer}: prints or compares logical views. */
public final class DebugViewCommand implements Command {
    private static final String ALL = "all";

    private static final Option PRINT = Option.list("print", "PART", "What to show (default: elements)")
            .oneOf(words(Part.values(), ALL, "elements"));
    private static final Option ATTRIBUTE = Option.list("attribute", "NAME", "What to add")
            .oneOf(words(ViewAttribute.values(), ALL, "standard", "extended"));
    private static final Option SELECT = Option.list("select", "NAME", "Select by name, linkage name, type or line");
    private static final Option REGEX = Option.flag("select-regex", "The names are regular expressions");
    private static final Option NO_CASE = Option.flag("select-nocase", "Match names without regard to case");
    private static final Option OFFSETS = Option.list("select-offsets", "OFFSET", "Select by offset or address");
    private static final Option TRAITS = Option.list("select-elements", "TRAIT", "Select any element that is")
            .oneOf(ViewSelection.TRAITS);
    private static final Map<Category, Option> KINDS = kindOptions();
    private static final Option REPORT = Option.list("report", "FORM", "How to show a selection or a comparison")
            .oneOf(words(Report.values(), ALL));
    private static final Option COMPARE =
            Option.list("compare", "WHAT", "Compare the files, two by two").oneOf(words(Category.values(), ALL));
    private static final Option CONTEXT = Option.flag("compare-context", "Name the outermost scopes that differ");
    private static final Option WARNING =
            Option.list("warning", "WHAT", "What --print=warnings checks").oneOf(words(Warning.values(), ALL));
    private static final Option SORT = Option.value("output-sort", "KEY", "The order in a scope (default: line)")
            .oneOf(words(SortKey.values()));
    private static final Option LEVEL = Option.value("output-level", "N", "Show no deeper levels");
    private static final Option OUTPUT = Option.value(
                    "output-file", "FILE", "Where to write (default: standard output)")
            .alias("o");

    private static final String SPLIT = "split";
    private static final Option FORM = Option.list(
                    "output", "FORM", "With split, each compile unit goes to a file of its own")
            .oneOf("text", SPLIT);
    private static final Option FOLDER = Option.value("output-folder", "DIR", "Where those go (default: FILE_cus)");

    @Override
    public Syntax syntax() {
        List<Option> options = new ArrayList<>(List.of(PRINT, ATTRIBUTE, SELECT, REGEX, NO_CASE, OFFSETS, TRAITS));
        options.addAll(KINDS.values());
        options.addAll(List.of(REPORT, COMPARE, CONTEXT, WARNING, SORT, LEVEL, OUTPUT, FORM, FOLDER));
        return new Syntax(
                "Show the debug information of ELF files as a logical view",
                "FILE...",
                options,
                List.of(
                        "llvm-debuginfo-analyzer --print=elements --attribute=level saxpy.hsaco",
                        "llvm-debuginfo-analyzer --compare=symbols,types old.o new.o"));
    }

    @Override
    public int run(CommandArguments arguments, Environment environment) {
        List<String> names = arguments.operands();
        Set<Category> compared = chosen(arguments, COMPARE, Category.class);
        if (names.isEmpty() || (!compared.isEmpty() && names.size() % 2 != 0)) {
            throw new UsageException(names.isEmpty() ? "no input file" : "--compare needs its files in pairs");
        }
        ViewOptions options = options(arguments);
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < names.size(); i += compared.isEmpty() ? 1 : 2) {
            LogicalView view = read(names.get(i), options, compared, environment);
            if (!compared.isEmpty()) {
                LogicalView target = read(names.get(i + 1), options, compared, environment);
                text.append(
                        arguments.has(CONTEXT) && options.reports().isEmpty()
                                ? view.compareInContext(target)
                                : view.compareWith(target));
            } else if (arguments.all(FORM).contains(SPLIT)) {
                text.append(split(
                        about(names.get(i), view::printByUnit),
                        arguments.get(FOLDER, names.get(i) + "_cus"),
                        environment));
            } else {
                text.append(about(names.get(i), view::print));
            }
        }
        environment.write(arguments.get(OUTPUT, Environment.STANDARD_STREAM), text.toString());
        return 0;
    }

    /** Writes the units' texts, and returns the rest. A unit's path becomes one file name, so it cannot lead out of the folder. */
    private static String split(Map<String, String> texts, String folder, Environment environment) {
        Map<String, String> files = new LinkedHashMap<>();
        texts.forEach((unit, text) ->
                files.merge(unit.toLowerCase(Locale.ROOT).replaceAll("[^\\w+-]", "_"), text, String::concat));
        String rest = files.remove("");
        environment.createFolder(folder);
        files.forEach((name, text) -> environment.write(folder + "/" + name + ".txt", text));
        return "\nSplit View Location: '" + environment.path(folder) + "/'\n" + rest;
    }

    private static LogicalView read(String name, ViewOptions options, Set<Category> compared, Environment environment) {
        String shown = Environment.displayName(name);
        LogicalView view = about(
                name, () -> new LogicalView(shown, CompressedElf.read(environment.read(name)), options, compared));
        if (!view.hasDebugInformation()) {
            environment.report("warning: '" + shown + "' has no debug information");
        }
        return view;
    }

    /** Puts the file's name before a complaint about its contents. */
    private static <T> T about(String name, Supplier<T> work) {
        try {
            return work.get();
        } catch (MalformedBinaryException malformed) {
            throw new CommandException("'" + Environment.displayName(name) + "': " + malformed.getMessage(), malformed);
        }
    }

    private static ViewOptions options(CommandArguments arguments) {
        Set<Part> parts = chosen(arguments, PRINT, Part.class);
        if (arguments.all(PRINT).isEmpty() || arguments.all(PRINT).contains("elements")) {
            parts.addAll(EnumSet.range(Part.INSTRUCTIONS, Part.TYPES));
        }
        List<String> named = arguments.all(ATTRIBUTE);
        Set<ViewAttribute> attributes = chosen(arguments, ATTRIBUTE, ViewAttribute.class);
        attributes.addAll(named.contains("standard") ? ViewAttribute.standard() : Set.of());
        attributes.addAll(named.contains("extended") ? ViewAttribute.extended() : Set.of());
        if (!named.contains(word(ViewAttribute.UNDERLYING))) {
            // It replaces information instead of adding some, so "all" leaves it out.
            attributes.remove(ViewAttribute.UNDERLYING);
        }
        attributes.addAll(
                arguments.all(COMPARE).isEmpty()
                        ? Set.of()
                        : Set.of(ViewAttribute.QUALIFIED, ViewAttribute.ENCODED, ViewAttribute.SIZE));
        Set<Report> reports = chosen(arguments, REPORT, Report.class);
        if (arguments.all(FORM).contains(SPLIT)) {
            attributes.add(ViewAttribute.PATHNAME);
        }
        return new ViewOptions(
                parts,
                attributes,
                chosen(arguments, WARNING, Warning.class),
                reports,
                selection(arguments),
                SortKey.valueOf(arguments.get(SORT, word(SortKey.LINE)).toUpperCase(Locale.ROOT)),
                arguments.integer(LEVEL, Integer.MAX_VALUE, 0));
    }

    private static ViewSelection selection(CommandArguments arguments) {
        Map<Category, List<String>> kinds = new EnumMap<>(Category.class);
        KINDS.forEach((category, option) -> kinds.put(category, arguments.all(option)));
        return new ViewSelection(
                arguments.all(SELECT).stream()
                        .map(name -> pattern(name, arguments))
                        .toList(),
                arguments.all(OFFSETS).stream().map(DebugViewCommand::offset).collect(Collectors.toSet()),
                kinds,
                arguments.all(TRAITS));
    }

    private static Pattern pattern(String name, CommandArguments arguments) {
        try {
            return Pattern.compile(
                    arguments.has(REGEX) ? name : "^" + Pattern.quote(name) + "$",
                    arguments.has(NO_CASE) ? Pattern.CASE_INSENSITIVE : 0);
        } catch (PatternSyntaxException malformed) {
            throw new CommandException(
                    "'" + name + "' is no regular expression: " + malformed.getDescription(), malformed);
        }
    }

    private static long offset(String text) {
        try {
            return Long.decode(text);
        } catch (NumberFormatException malformed) {
            throw new CommandException("'" + text + "' is no offset", malformed);
        }
    }

    private static Map<Category, Option> kindOptions() {
        Map<Category, Option> options = new EnumMap<>(Category.class);
        for (Category category : Category.values()) {
            options.put(
                    category,
                    Option.list("select-" + word(category), "KIND", "Select " + word(category) + " by kind")
                            .oneOf(ViewSelection.kindNames(category)));
        }
        return options;
    }

    private static <E extends Enum<E>> Set<E> chosen(CommandArguments arguments, Option option, Class<E> type) {
        List<String> given = arguments.all(option);
        Set<E> values = EnumSet.allOf(type);
        values.removeIf(value -> !given.contains(ALL) && !given.contains(word(value)));
        return values;
    }

    private static List<String> words(Enum<?>[] values, String... groups) {
        return Stream.concat(
                        Stream.of(groups),
                        Stream.of(values).map(DebugViewCommand::word).sorted())
                .toList();
    }

    private static String word(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT);
    }
}
