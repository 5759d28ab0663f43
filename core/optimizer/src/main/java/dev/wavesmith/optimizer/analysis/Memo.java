package dev.wavesmith.optimizer.analysis;

import dev.wavesmith.ir.LocalValue;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Answers about the values of one function, by their ids. Forgetting takes as long as finding them did. */
final class Memo<T> {
    private @Nullable Object[] answers = {};
    private int[] filled = {};
    private int filledCount;

    @SuppressWarnings("unchecked") // Only put stores anything.
    @Nullable
    T get(LocalValue value) {
        return value.id() < answers.length ? (T) answers[value.id()] : null;
    }

    void put(LocalValue value, T answer) {
        int id = value.id();
        if (id >= answers.length) {
            answers = Arrays.copyOf(answers, value.function().valueIdBound() * 5 / 4 + 1);
        }
        if (answers[id] == null) {
            if (filledCount == filled.length) {
                filled = Arrays.copyOf(filled, Math.max(32, 2 * filledCount));
            }
            filled[filledCount++] = id;
        }
        answers[id] = answer;
    }

    void clear() {
        while (filledCount > 0) {
            answers[filled[--filledCount]] = null;
        }
    }
}
