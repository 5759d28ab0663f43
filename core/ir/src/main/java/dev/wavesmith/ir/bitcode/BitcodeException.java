package dev.wavesmith.ir.bitcode;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The file is damaged, or holds something unknown. {@link BitcodeReader} adds the file and its producer. */
final class BitcodeException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    BitcodeException(String problem) {
        super(problem);
    }

    static BitcodeException unknown(String what, long code) {
        return new BitcodeException("unsupported " + what + " " + code);
    }

    static void require(boolean holds, String problem) {
        if (!holds) {
            throw new BitcodeException(problem);
        }
    }

    /** Something that a record names, which has to be of one kind. */
    static <T> T expect(Class<T> kind, @Nullable Object found, String what) {
        if (found == null || !kind.isInstance(found)) {
            throw new BitcodeException("expected " + what);
        }
        return kind.cast(found);
    }

    /** The entry of a table that a code selects. */
    static <T extends @Nullable Object> T select(List<T> table, long code, String what) {
        if (code < 0 || code >= table.size()) {
            throw unknown(what, code);
        }
        return table.get((int) code);
    }
}
