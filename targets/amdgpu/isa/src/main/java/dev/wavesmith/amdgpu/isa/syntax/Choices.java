package dev.wavesmith.amdgpu.isa.syntax;

import java.util.List;

/** Reads one of a few words. */
final class Choices {
    private Choices() {}

    /** Takes one of the words, followed by the suffix, and returns its index. */
    static int take(Line line, List<String> words, String suffix) {
        for (int i = 0; i < words.size(); i++) {
            if (line.acceptWord(words.get(i) + suffix)) {
                return i;
            }
        }
        throw line.error("expected one of " + String.join(", ", words));
    }
}
