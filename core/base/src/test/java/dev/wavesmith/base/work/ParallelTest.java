package dev.wavesmith.base.work;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ParallelTest {
    private static final List<Integer> ITEMS = IntStream.range(0, 200).boxed().toList();

    @Test
    void keepsTheOrderOfTheItemsWhenCallsNest() {
        List<List<Integer>> products = Parallel.map(
                ITEMS, row -> row % 7, row -> Parallel.map(ITEMS, column -> column, column -> row * column));
        assertEquals(
                ITEMS.stream()
                        .map(row -> ITEMS.stream().map(column -> row * column).toList())
                        .toList(),
                products);
    }

    @Test
    void throwsTheFailureOfTheFirstItemThoughLargerOnesFailEarlier() {
        IllegalStateException thrown = assertThrows(
                IllegalStateException.class,
                () -> Parallel.map(ITEMS, item -> item, item -> {
                    if (item >= 3) {
                        throw new IllegalStateException("item " + item);
                    }
                    return item;
                }));
        assertEquals("item 3", thrown.getMessage());
    }
}
