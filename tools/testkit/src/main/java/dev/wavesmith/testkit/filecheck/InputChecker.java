package dev.wavesmith.testkit.filecheck;

import dev.wavesmith.testkit.filecheck.CheckPattern.Match;
import dev.wavesmith.testkit.filecheck.Directive.Kind;
import dev.wavesmith.testkit.filecheck.Settings.Switch;
import java.util.ArrayList;
import java.util.List;

/**
 * Matches directives against an input. Labels are found first and cut the input into blocks; each block is then
 * checked on its own, so that one run reports a failure in every block that has one.
 */
final class InputChecker {
    private final Text input;
    private final Settings settings;
    private final Variables variables;
    private final List<Directive> implicitNots;
    private final Mismatches mismatches;
    private final StringBuilder failures = new StringBuilder();

    /** Where the last match ended, and where the block does. */
    private int position;

    private int limit;

    /** The directives that must not match before the next positive match, and the unordered ones still to find. */
    private final List<Directive> nots = new ArrayList<>();

    private final List<Directive> dagGroup = new ArrayList<>();

    InputChecker(Text input, Settings settings, Variables variables, List<Directive> implicitNots) {
        this.input = input;
        this.settings = settings;
        this.variables = variables;
        this.implicitNots = implicitNots;
        this.mismatches = new Mismatches(input, variables);
    }

    /** Returns the messages of all failures: none if the input passes. */
    String check(List<Directive> directives) {
        int first = 0;
        int blockStart = 0;
        try {
            for (int i = 0; i < directives.size(); i++) {
                if (directives.get(i).kind() == Kind.LABEL) {
                    limit = input.content().length();
                    int blockEnd = expect(directives.get(i), blockStart).end();
                    checkBlock(directives.subList(first, i + 1), blockStart, blockEnd, false);
                    first = i + 1;
                    blockStart = blockEnd;
                    if (settings.has(Switch.ENABLE_VAR_SCOPE)) {
                        variables.clearLocals();
                    }
                }
            }
            checkBlock(
                    directives.subList(first, directives.size()),
                    blockStart,
                    input.content().length(),
                    true);
        } catch (CheckFailure missingLabel) {
            failures.append(missingLabel.getMessage());
        }
        return failures.toString();
    }

    private void checkBlock(List<Directive> directives, int start, int end, boolean last) {
        position = start;
        limit = end;
        dagGroup.clear();
        resetNots();
        try {
            for (Directive directive : directives) {
                check(directive);
            }
            if (last) {
                matchDagGroup();
                exclude(limit);
            }
        } catch (CheckFailure failure) {
            failures.append(failure.getMessage());
        }
    }

    private void check(Directive directive) {
        if (directive.kind() == Kind.DAG) {
            dagGroup.add(directive);
            return;
        }
        matchDagGroup();
        if (directive.kind() == Kind.NOT) {
            nots.add(directive);
        } else {
            matchInOrder(directive);
        }
    }

    private void matchInOrder(Directive directive) {
        Match first = expect(directive, position);
        int end = first.end();
        // After an empty match, all further ones are the same.
        for (int i = 1, start = first.start(); i < directive.count() && start < end; i++) {
            start = end;
            end = expect(directive, end).end();
        }
        if (directive.kind().needsPreviousMatch()) {
            int distance = input.newlinesBetween(position, first.start());
            if (distance != (directive.kind() == Kind.SAME ? 0 : 1)) {
                throw mismatches.wrongLine(directive, position, first, distance);
            }
        }
        exclude(first.start());
        resetNots();
        position = end;
    }

    private void matchDagGroup() {
        if (dagGroup.isEmpty()) {
            return;
        }
        List<Match> matches = new ArrayList<>();
        for (Directive directive : dagGroup) {
            matchApart(directive, matches);
        }
        dagGroup.clear();
        exclude(matches.stream().mapToInt(Match::start).min().orElseThrow());
        nots.clear();
        position = matches.stream().mapToInt(Match::end).max().orElseThrow();
    }

    /** Adds the first match that overlaps none of the others, which are sorted. */
    private void matchApart(Directive directive, List<Match> others) {
        Match match = expect(directive, position);
        int index = settings.has(Switch.ALLOW_DAG_OVERLAP) ? others.size() : 0;
        while (index < others.size() && !precedes(match, others.get(index))) {
            Match other = others.get(index++);
            if (match.start() < other.end()) {
                match = expect(directive, other.end());
            }
        }
        others.add(index, match);
    }

    private static boolean precedes(Match match, Match other) {
        return match.start() < other.end() && match.end() <= other.start();
    }

    private Match expect(Directive directive, int from) {
        Match match = directive.pattern().find(input.content(), from, limit, variables);
        if (match == null) {
            throw mismatches.notFound(directive, from, limit);
        }
        return match;
    }

    private void exclude(int end) {
        for (Directive directive : nots) {
            Match match = directive.pattern().find(input.content(), position, end, variables);
            if (match != null) {
                throw mismatches.excluded(directive, match);
            }
        }
    }

    private void resetNots() {
        nots.clear();
        nots.addAll(implicitNots);
    }
}
