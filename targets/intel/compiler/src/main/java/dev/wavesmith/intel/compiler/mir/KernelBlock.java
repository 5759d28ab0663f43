package dev.wavesmith.intel.compiler.mir;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Instructions that a thread enters at the top. Branches stand at the end, but for a {@code join} and calls. */
public final class KernelBlock {
    public List<KernelInstruction> instructions = new ArrayList<>();
    /** The innermost loop around it. */
    public final @Nullable Span loop;
    /** Where it starts: first in instructions, and once they are encoded in bytes. */
    public int start;

    /** A loop, as the positions of its first instruction and of its last. */
    public static final class Span {
        public final @Nullable Span parent;
        public final int depth;
        public int first;
        public int last;

        public Span(@Nullable Span parent) {
            this.parent = parent;
            depth = parent == null ? 1 : parent.depth + 1;
        }
    }

    public KernelBlock(@Nullable Span loop) {
        this.loop = loop;
    }

    /** A guess at how often it runs: eight rounds for each loop, as far as an {@code int} has room. */
    public int weight() {
        return loop == null ? 1 : 1 << (3 * Math.min(loop.depth, 4));
    }
}
