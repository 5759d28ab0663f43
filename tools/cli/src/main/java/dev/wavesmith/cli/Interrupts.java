package dev.wavesmith.cli;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.concurrent.Semaphore;

/** Makes a signal that ends the process wait for a short piece of work, such as one that would leave a partial file. */
final class Interrupts {
    /** Work on files. */
    interface FileWork {
        void run() throws IOException;
    }

    private Interrupts() {}

    static void deferredDuring(FileWork work) throws IOException {
        Semaphore finished = new Semaphore(0);
        Thread waiter = new Thread(finished::acquireUninterruptibly);
        try {
            Runtime.getRuntime().addShutdownHook(waiter);
        } catch (IllegalStateException ending) {
            throw new InterruptedIOException("Interrupted");
        }
        try {
            work.run();
        } finally {
            finished.release();
            forget(waiter);
        }
    }

    private static void forget(Thread hook) {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException ending) {
            // The hook has started, and no longer waits.
        }
    }
}
