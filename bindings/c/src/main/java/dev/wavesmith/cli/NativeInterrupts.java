package dev.wavesmith.cli;

import com.oracle.svm.core.annotate.Substitute;
import com.oracle.svm.core.annotate.TargetClass;
import java.io.IOException;
import org.graalvm.nativeimage.c.function.CFunction;

/** Takes the place of {@link Interrupts} in the image, where shutdown hooks would cost a thread at each start. */
@TargetClass(Interrupts.class)
final class NativeInterrupts {
    @Substitute
    static void deferredDuring(Interrupts.FileWork work) throws IOException {
        SignalHandlers.defer();
        try {
            work.run();
        } finally {
            SignalHandlers.allow();
        }
    }

    /** The functions of {@code interrupts.c}. */
    static final class SignalHandlers {
        private SignalHandlers() {}

        @CFunction("defer_interrupts")
        static native void defer();

        @CFunction("allow_interrupts")
        static native void allow();
    }
}
