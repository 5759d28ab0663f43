package dev.wavesmith.ir.bitcode;

import dev.wavesmith.base.input.Limits;
import java.util.IdentityHashMap;
import java.util.List;

/** Bitcode names the parts of types and constants by number, so a short file can describe a deep or enormous tree. */
final class TreeSizes<T> {
    private record Size(int height, long parts) {}

    private static final Size LEAF = new Size(0, 1);

    private final IdentityHashMap<T, Size> sizes = new IdentityHashMap<>();
    private final String what;
    private final long mostParts;

    TreeSizes(String what, long mostParts) {
        this.what = what;
        this.mostParts = mostParts;
    }

    /** Notes a tree whose parts are leaves or have been noted, and refuses it if it is too large. */
    void add(T whole, List<? extends T> parts) {
        int height = 0;
        long count = 1;
        for (T part : parts) {
            Size size = sizes.getOrDefault(part, LEAF);
            height = Math.max(height, 1 + size.height);
            count += size.parts;
        }
        if (height > Limits.NESTING_DEPTH) {
            throw new BitcodeException(what + " is nested more than " + Limits.NESTING_DEPTH + " levels deep");
        }
        if (count > mostParts) {
            throw new BitcodeException(what + " has more than " + mostParts + " parts");
        }
        sizes.put(whole, new Size(height, count));
    }
}
