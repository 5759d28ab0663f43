package dev.wavesmith.ir.verify;

import dev.wavesmith.ir.FunctionType;
import dev.wavesmith.ir.Intrinsic;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** The signatures of the intrinsics, as far as the passes rely on them. */
public final class IntrinsicRules {
    private IntrinsicRules() {}

    /** What is wrong with giving an intrinsic this type; null if nothing is. */
    public static @Nullable String problem(Intrinsic intrinsic, FunctionType type) {
        try {
            if (!intrinsic.isFamily()) {
                intrinsic.mangledName(type);
            }
            return null;
        } catch (IndexOutOfBoundsException | NoSuchElementException | IllegalStateException tooFew) {
            return "'" + intrinsic.baseName() + "' cannot have type '" + type + "'";
        }
    }
}
