package dev.wavesmith.testkit.filecheck;

import dev.wavesmith.base.input.Spelling;
import dev.wavesmith.testkit.filecheck.CheckPattern.Match;

/** Words the ways in which an input fails a directive. */
record Mismatches(Text input, Variables variables) {
    /** Only the start of a pattern is compared, since an edit distance takes quadratic time. */
    private static final int COMPARED_LENGTH = 100;

    /** How far past the scan's start a near miss is looked for, in characters. */
    private static final int SEARCH_DISTANCE = 4096;

    /** One more edit weighs as much as being so many lines further on. */
    private static final int LINES_PER_EDIT = 100;

    CheckFailure notFound(Directive directive, int from, int limit) {
        int start = from;
        while (start < limit && Character.isWhitespace(input.content().charAt(start))) {
            start++;
        }
        StringBuilder message = new StringBuilder(directive.error("expected string not found in input"));
        message.append(input.at(start).note("scanning from here"));
        for (String substitution : directive.pattern().substitutions(variables)) {
            message.append("note: ").append(substitution).append('\n');
        }
        int nearest = nearestMiss(directive.pattern().example(variables), start, limit);
        if (nearest > start) {
            message.append(input.at(nearest).note("possible intended match here"));
        }
        return new CheckFailure(message.toString());
    }

    CheckFailure excluded(Directive directive, Match match) {
        return new CheckFailure(directive.error("excluded string found in input")
                + input.at(match.start()).note("found here"));
    }

    CheckFailure wrongLine(Directive directive, int previousEnd, Match match, int distance) {
        String problem = directive.kind() == Directive.Kind.SAME
                ? "is not on the same line as the previous match"
                : distance == 0
                        ? "is on the same line as previous match"
                        : "is not on the line after the previous match";
        String message = directive.error(problem)
                + input.at(match.start()).note("match was here")
                + input.at(previousEnd).note("previous match ended here");
        if (distance > 1) {
            message += input.at(input.lineEnd(previousEnd) + 1).note("non-matching line after previous match is here");
        }
        return new CheckFailure(message);
    }

    /** Returns the start of the word from which the input is most like the example, preferring earlier lines. */
    private int nearestMiss(String wholeExample, int start, int limit) {
        String example = wholeExample.substring(0, Math.min(wholeExample.length(), COMPARED_LENGTH));
        String content = input.content();
        int best = start;
        int bestCost = example.length() * LINES_PER_EDIT;
        int lines = 0;
        for (int at = start; at < Math.min(limit, start + SEARCH_DISTANCE); at++) {
            lines += content.charAt(at) == '\n' ? 1 : 0;
            boolean startsWord = !Character.isWhitespace(content.charAt(at))
                    && (at == start || Character.isWhitespace(content.charAt(at - 1)));
            if (startsWord) {
                String candidate = content.substring(at, Math.min(input.lineEnd(at), at + example.length()));
                int cost = Spelling.editDistance(example, candidate, bestCost / LINES_PER_EDIT + 1) * LINES_PER_EDIT
                        + lines;
                if (cost < bestCost) {
                    best = at;
                    bestCost = cost;
                }
            }
        }
        return best;
    }
}
