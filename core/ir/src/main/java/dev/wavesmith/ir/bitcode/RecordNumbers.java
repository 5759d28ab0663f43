package dev.wavesmith.ir.bitcode;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Things that are numbered from 0, in the order in which they are first added. */
final class RecordNumbers<T> {
    private final Map<T, Integer> numbers = new HashMap<>();
    private final List<T> items = new ArrayList<>();

    RecordNumbers(List<T> first) {
        first.forEach(this::add);
    }

    RecordNumbers() {}

    /** Returns the item's number, which is a new one unless it has been added before. */
    int add(T item) {
        Integer known = numbers.putIfAbsent(item, items.size());
        if (known != null) {
            return known;
        }
        items.add(item);
        return items.size() - 1;
    }

    boolean has(T item) {
        return numbers.containsKey(item);
    }

    int of(T item) {
        return Objects.requireNonNull(numbers.get(item));
    }

    List<T> all() {
        return items;
    }

    int size() {
        return items.size();
    }
}
