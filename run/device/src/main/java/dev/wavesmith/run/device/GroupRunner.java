package dev.wavesmith.run.device;

import dev.wavesmith.run.fault.Fault;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Spreads a launch's work-groups over threads.
 *
 * <p>Groups start in order and every started group finishes, so the failure that is reported, that of the first group
 * to have one, does not depend on the number of threads.
 */
public final class GroupRunner {
    private final Extent count;
    private final Supplier<Consumer<Extent>> workers;
    private final AtomicLong next = new AtomicLong();
    private volatile long failedGroup = Long.MAX_VALUE;
    private @Nullable Throwable failure;

    private GroupRunner(Extent count, Supplier<Consumer<Extent>> workers) {
        this.count = count;
        this.workers = workers;
    }

    /** Runs every group. Each thread asks {@code workers} once for the code that runs the group with a given id. */
    public static void run(Launch launch, int threads, Supplier<Consumer<Extent>> workers) {
        new GroupRunner(launch.groupCount(), workers).run(threads);
    }

    private void run(int threads) {
        List<Thread> others = new ArrayList<>();
        for (int index = 1; index < Math.min(threads, count.volume()); index++) {
            others.add(Thread.ofPlatform().daemon().start(this::work));
        }
        work();
        try {
            for (Thread thread : others) {
                thread.join();
            }
        } catch (InterruptedException e) {
            fail(-1, new Fault(Fault.Kind.LIMIT, "the run was interrupted"));
            Thread.currentThread().interrupt();
        }
        rethrow();
    }

    private void work() {
        long group = -1;
        try {
            Consumer<Extent> worker = workers.get();
            while ((group = next.getAndIncrement()) < Math.min(count.volume(), failedGroup)) {
                worker.accept(count.positionOf(group));
            }
        } catch (RuntimeException | Error e) {
            fail(group, e);
        }
    }

    private synchronized void fail(long group, Throwable problem) {
        if (group < failedGroup) {
            failedGroup = group;
            failure = problem;
        }
    }

    private synchronized void rethrow() {
        if (failure instanceof RuntimeException exception) {
            throw exception;
        }
        if (failure instanceof Error error) {
            throw error;
        }
    }
}
