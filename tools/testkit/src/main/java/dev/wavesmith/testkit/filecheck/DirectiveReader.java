package dev.wavesmith.testkit.filecheck;

import dev.wavesmith.testkit.filecheck.Directive.Kind;
import dev.wavesmith.testkit.filecheck.Settings.Switch;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the directives in a check file. */
final class DirectiveReader {
    private static final Pattern PREFIX = Pattern.compile("[\\w-]+");
    private static final Pattern MODIFIERS = Pattern.compile("\\{ *LITERAL *(?:, *LITERAL *)*\\}:|:");
    private static final Pattern SUFFIX = Pattern.compile(
            "(?:[-_](?<kind>NEXT|SAME|EMPTY|NOT|DAG|LABEL|COUNT-(?<count>\\d{1,9})))?(?<end>" + MODIFIERS + ")");
    private static final Pattern COMBINED_NOT =
            Pattern.compile("-(?:NOT-(?:DAG|NEXT|SAME|EMPTY)|(?:DAG|NEXT|SAME|EMPTY)-NOT):");

    private final Text file;
    private final Settings settings;
    private final Variables variables;
    private final List<String> checkPrefixes;
    private final List<String> commentPrefixes;
    private final List<Directive> directives = new ArrayList<>();
    private final Set<String> usedPrefixes = new HashSet<>();

    DirectiveReader(Text file, Settings settings, Variables variables) {
        this.file = file;
        this.settings = settings;
        this.variables = variables;
        this.checkPrefixes = settings.checkPrefixes().isEmpty() ? List.of("CHECK") : settings.checkPrefixes();
        this.commentPrefixes =
                settings.commentPrefixes().isEmpty() ? List.of("COM", "RUN") : settings.commentPrefixes();
    }

    List<Directive> read() {
        validatePrefixes();
        String content = file.content();
        int at = 0;
        while (at < content.length()) {
            int wordEnd = at;
            while (wordEnd < content.length() && isWordCharacter(content.charAt(wordEnd))) {
                wordEnd++;
            }
            at = wordEnd == at ? at + 1 : readWord(at) ? file.lineEnd(at) : wordEnd;
        }
        requireUsedPrefixes();
        return directives;
    }

    /** Returns the {@code --implicit-check-not} patterns. */
    List<Directive> implicitNots() {
        List<Directive> nots = new ArrayList<>();
        for (String source : settings.implicitNots()) {
            Cursor in =
                    Cursor.over(new Text("command line", settings.keepsMargins() ? source : source.stripTrailing()));
            nots.add(directive(Kind.NOT, "IMPLICIT-CHECK-NOT", 1, in, false));
        }
        return nots;
    }

    private static boolean isWordCharacter(char c) {
        return Cursor.isLetter(c) || Cursor.isDigit(c) || c == '-';
    }

    /** Reads the directive or comment that starts here, if there is one. */
    private boolean readWord(int start) {
        for (String prefix : commentPrefixes) {
            if (file.content().startsWith(prefix, start) && file.content().startsWith(":", start + prefix.length())) {
                return true;
            }
        }
        for (String prefix : checkPrefixes) {
            if (file.content().startsWith(prefix, start) && readDirective(prefix, start)) {
                usedPrefixes.add(prefix);
                return true;
            }
        }
        return false;
    }

    private boolean readDirective(String prefix, int start) {
        int suffixStart = start + prefix.length();
        String rest = file.content().substring(suffixStart, file.lineEnd(start));
        if (COMBINED_NOT.matcher(rest).lookingAt()) {
            throw new CheckFailure(file.at(start), "unsupported -NOT combo on prefix '" + prefix + "'");
        }
        Matcher suffix = SUFFIX.matcher(rest);
        boolean found = suffix.lookingAt();
        int count = found && suffix.group("count") != null ? Integer.parseInt(suffix.group("count")) : 1;
        if (rest.startsWith("-COUNT-") && (!found || count == 0)) {
            throw new CheckFailure(file.at(start), "invalid count in -COUNT specification on prefix '" + prefix + "'");
        }
        if (!found) {
            return false;
        }
        String name = prefix + rest.substring(0, suffix.start("end"));
        if (rest.startsWith("_")) {
            throw new CheckFailure(file.at(start), "misspelled directive '" + name + ":'");
        }
        boolean plain = suffix.group("kind") == null || suffix.group("count") != null;
        Kind kind = plain ? Kind.PLAIN : Kind.valueOf(suffix.group("kind"));
        if (kind.needsPreviousMatch()
                && directives.stream().noneMatch(earlier -> earlier.kind().isOrdered())) {
            throw new CheckFailure(file.at(start), "found '" + name + "' without previous '" + prefix + ": line");
        }
        Cursor in = patternText(suffixStart + suffix.end());
        directives.add(directive(kind, name, count, in, suffix.group("end").startsWith("{")));
        return true;
    }

    private Cursor patternText(int start) {
        int end = file.lineEnd(start);
        if (settings.keepsMargins()) {
            return new Cursor(file, start, end);
        }
        while (end > start && Text.isBlank(file.content().charAt(end - 1))) {
            end--;
        }
        return new Cursor(file, start, end).skipBlanks();
    }

    private Directive directive(Kind kind, String name, int count, Cursor in, boolean literal) {
        CheckPlace place = in.place();
        if (in.atEnd() != (kind == Kind.EMPTY)) {
            throw in.failure("found " + (in.atEnd() ? "empty" : "non-empty") + " check string for '" + name + ":'");
        }
        CheckPattern pattern = new PatternParser(settings, variables).parse(in, kind, literal);
        if (kind == Kind.LABEL && pattern.hasVariables()) {
            throw new CheckFailure(place, "found '" + name + ":' with variable definition or use");
        }
        return new Directive(kind, name, count, pattern, place);
    }

    private void validatePrefixes() {
        Set<String> seen = new HashSet<>();
        for (List<String> prefixes : List.of(checkPrefixes, commentPrefixes)) {
            for (String prefix : prefixes) {
                if (!PREFIX.matcher(prefix).matches()) {
                    throw new CheckFailure(
                            "error: a prefix holds only letters, digits, hyphens and underscores: '" + prefix + "'\n");
                }
                if (!seen.add(prefix)) {
                    throw new CheckFailure("error: check and comment prefixes must be unique: '" + prefix + "'\n");
                }
            }
        }
    }

    private void requireUsedPrefixes() {
        boolean onlyImplicit =
                settings.checkPrefixes().isEmpty() && !settings.implicitNots().isEmpty();
        List<String> unused = checkPrefixes.stream()
                .filter(prefix -> !usedPrefixes.contains(prefix))
                .map(prefix -> "'" + prefix + ":'")
                .toList();
        boolean excused = settings.has(Switch.ALLOW_UNUSED_PREFIXES) && !usedPrefixes.isEmpty();
        if (!unused.isEmpty() && !excused && !onlyImplicit) {
            String noun = unused.size() == 1 ? "prefix " : "prefixes ";
            throw new CheckFailure("error: no check strings found with " + noun + String.join(", ", unused) + "\n");
        }
    }
}
