package dev.wavesmith.base.work;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Applies a function to every item of a list, on the calling thread and on those of the common pool that are free.
 *
 * <p>The largest items go first, so that no thread is left alone with one at the end. Calls may nest, as the functions
 * of a file do within a batch, and never use more threads than the pool has.
 */
public final class Parallel<T, R> implements Runnable {
    private final List<T> items;
    private final Function<T, R> work;

    /** The indices of the items, the smallest first. */
    private final List<Integer> bySize = new ArrayList<>();

    private final AtomicInteger left;
    private final Object[] results;
    private final @Nullable Throwable[] failures;

    private Parallel(List<T> items, ToLongFunction<T> size, Function<T, R> work) {
        this.items = items;
        this.work = work;
        long[] sizes = new long[items.size()];
        for (int index = 0; index < sizes.length; index++) {
            sizes[index] = size.applyAsLong(items.get(index));
            bySize.add(index);
        }
        bySize.sort((first, second) -> Long.compare(sizes[first], sizes[second]));
        left = new AtomicInteger(sizes.length);
        results = new Object[sizes.length];
        failures = new Throwable[sizes.length];
    }

    /** The results in the order of the items. If some fail, what the first of those in that order threw is thrown. */
    public static <T, R> List<R> map(List<T> items, ToLongFunction<T> size, Function<T, R> work) {
        Parallel<T, R> shared = new Parallel<>(items, size, work);
        List<ForkJoinTask<?>> helpers = new ArrayList<>();
        while (helpers.size() < Math.min(ForkJoinPool.getCommonPoolParallelism(), items.size() - 1)) {
            helpers.add(ForkJoinTask.adapt(shared).fork());
        }
        shared.run();
        for (ForkJoinTask<?> helper : helpers.reversed()) {
            if (!helper.tryUnfork()) {
                helper.join();
            }
        }
        return shared.results();
    }

    /** The same if {@code isShared}; otherwise one item after another in their order, up to the first that fails. */
    public static <T, R> List<R> map(boolean isShared, List<T> items, ToLongFunction<T> size, Function<T, R> work) {
        if (isShared) {
            return map(items, size, work);
        }
        List<R> results = new ArrayList<>();
        for (T item : items) {
            results.add(work.apply(item));
        }
        return results;
    }

    /** Takes items until none is left. */
    @Override
    public void run() {
        for (int rank = left.decrementAndGet(); rank >= 0; rank = left.decrementAndGet()) {
            int index = bySize.get(rank);
            try {
                results[index] = work.apply(items.get(index));
            } catch (RuntimeException | Error failure) {
                failures[index] = failure;
            }
        }
    }

    @SuppressWarnings("unchecked") // Each was returned by the work.
    private List<R> results() {
        for (Throwable failure : failures) {
            if (failure instanceof Error error) {
                throw error;
            } else if (failure instanceof RuntimeException exception) {
                throw exception;
            }
        }
        return (List<R>) Arrays.asList(results);
    }
}
