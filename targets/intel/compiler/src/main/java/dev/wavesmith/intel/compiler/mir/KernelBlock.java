package dev.wavesmith.intel.compiler.mir;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Instructions that a thread enters at the top. Branches stand at the end, but for a {@code join} and calls. */
public final class KernelBlock {
    private List<KernelInstruction> instructions = new ArrayList<>();
    private final @Nullable Span loop;
    private int start;

    /** A loop, as the positions of its first instruction and of its last. */
    public static final class Span {
        private final @Nullable Span parent;
        private final int depth;
        private int first;
        private int last;

        public Span(@Nullable Span parent) {
            this.parent = parent;
            depth = parent == null ? 1 : parent.depth + 1;
        }

        public @Nullable Span parent() {
            return parent;
        }

        public int depth() {
            return depth;
        }

        public int first() {
            return first;
        }

        void setFirst(int first) {
            this.first = first;
        }

        public int last() {
            return last;
        }

        void setLast(int last) {
            this.last = last;
        }
    }

    public KernelBlock(@Nullable Span loop) {
        this.loop = loop;
    }

    public List<KernelInstruction> instructions() {
        return instructions;
    }

    public void setInstructions(List<KernelInstruction> instructions) {
        this.instructions = instructions;
    }

    /** The innermost loop around it. */
    public @Nullable Span loop() {
        return loop;
    }

    /** Where it starts: first in instructions, and once they are encoded in bytes. */
    public int start() {
        return start;
    }

    public void setStart(int start) {
        this.start = start;
    }

    /** A guess at how often it runs: eight rounds for each loop, as far as an {@code int} has room. */
    public int weight() {
        return loop == null ? 1 : 1 << (3 * Math.min(loop.depth, 4));
    }
}
