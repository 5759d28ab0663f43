package dev.wavesmith.ir.bitcode;

import java.util.List;

/** The file is damaged, or holds something unknown. {@link BitcodeReader} adds the file and its producer. */
final class BitcodeException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    BitcodeException(String problem) {
        super(problem);
    }

    static BitcodeException unknown(String what, long code) {
        return new BitcodeException("unsupported " + what + " " + code);
    }

    /** The entry of a table that a code selects. */
    static <T> T select(List<T> table, long code, String what) {
        if (code < 0 || code >= table.size()) {
            throw unknown(what, code);
        }
        return table.get((int) code);
    }
}
