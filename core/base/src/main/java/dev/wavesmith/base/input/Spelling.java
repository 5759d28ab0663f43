package dev.wavesmith.base.input;

import java.util.Arrays;
import java.util.Optional;

/** Suggests what a misspelt name was meant to be. */
public final class Spelling {
    private Spelling() {}

    /** The closest candidate, unless none is a likely slip. A tie goes to one that the word begins, else the first. */
    public static Optional<String> nearest(String word, Iterable<String> candidates) {
        String best = null;
        int bestDistance = Math.max(2, word.length() / 3) + 1;
        for (String candidate : candidates) {
            if (best != null && candidate.length() - word.length() == bestDistance) {
                best = candidate.startsWith(word) && !best.startsWith(word) ? candidate : best;
            } else if (Math.abs(candidate.length() - word.length()) < bestDistance) {
                int distance = editDistance(word, candidate, bestDistance);
                if (distance < bestDistance) {
                    best = candidate;
                    bestDistance = distance;
                }
            }
        }
        return Optional.ofNullable(best);
    }

    /** The end of an error message: {@code "; did you mean 'x'?"}, or nothing. */
    public static String suggestion(String word, Iterable<String> candidates) {
        return nearest(word, candidates)
                .map(name -> "; did you mean '" + name + "'?")
                .orElse("");
    }

    /** Levenshtein's distance, with a swap of neighbours counted as one edit; but no more than a bound. */
    public static int editDistance(String a, String b, int bound) {
        int[] older = new int[b.length() + 1];
        int[] above = new int[b.length() + 1];
        int[] row = new int[b.length() + 1];
        Arrays.setAll(row, j -> j);
        for (int i = 1; i <= a.length(); i++) {
            int[] spare = older;
            older = above;
            above = row;
            row = spare;
            row[0] = i;
            int least = i;
            for (int j = 1; j <= b.length(); j++) {
                int replace = above[j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                row[j] = Math.min(replace, Math.min(above[j], row[j - 1]) + 1);
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    row[j] = Math.min(row[j], older[j - 2] + 1);
                }
                least = Math.min(least, row[j]);
            }
            if (least >= bound) {
                return bound;
            }
        }
        return Math.min(row[b.length()], bound);
    }
}
