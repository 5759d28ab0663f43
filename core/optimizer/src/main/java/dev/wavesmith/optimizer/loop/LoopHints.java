package dev.wavesmith.optimizer.loop;

import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Metadata;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.analysis.Loop;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the {@code llvm.loop} metadata of a simplified loop asks for.
 *
 * @param count how many copies of the body are wanted; 0 if it does not say
 * @param allowsRemainder whether unrolling may add a second loop for the rounds that are left over
 */
record LoopHints(Unrolling unrolling, int count, boolean allowsRemainder, boolean allowsHoisting) {
    static final String KIND = "llvm.loop";
    private static final String UNROLL = "llvm.loop.unroll.";

    enum Unrolling {
        UNSPECIFIED,
        FORBIDDEN,
        /** Fully if the rounds can be counted, and else in part. */
        WANTED,
        /** Fully or not at all. */
        FULL,
        BY_COUNT
    }

    static LoopHints of(Loop loop) {
        Map<String, MetadataNode> hints = new HashMap<>();
        MetadataNode list = loop.latches().getFirst().terminator().metadata(KIND);
        for (int i = 1; list != null && i < list.operandCount(); i++) {
            if (list.node(i) instanceof MetadataNode hint && hint.isTuple() && hint.operandCount() > 0) {
                hints.put(hint.string(0), hint);
            }
        }
        MetadataNode counted = hints.get(UNROLL + "count");
        int count = counted == null || counted.operandCount() < 2
                ? 0
                : Math.clamp(counted.integer(1, 0), 0, Integer.MAX_VALUE);
        return new LoopHints(
                unrolling(hints.keySet(), count),
                count,
                !hints.containsKey(UNROLL + "runtime.disable"),
                !hints.containsKey("llvm.licm.disable"));
    }

    private static Unrolling unrolling(Set<String> names, int count) {
        if (names.contains(UNROLL + "disable") || count == 1) {
            return Unrolling.FORBIDDEN;
        } else if (count > 1) {
            return Unrolling.BY_COUNT;
        } else if (names.contains(UNROLL + "full")) {
            return Unrolling.FULL;
        } else if (names.contains(UNROLL + "enable")) {
            return Unrolling.WANTED;
        }
        return names.contains("llvm.loop.disable_nonforced") ? Unrolling.FORBIDDEN : Unrolling.UNSPECIFIED;
    }

    boolean isRequest() {
        return unrolling != Unrolling.UNSPECIFIED && unrolling != Unrolling.FORBIDDEN;
    }

    /** Marks the branch that closes a loop which has been unrolled, so that no later run does it again. */
    static void markUnrolled(Instruction backEdge, @Nullable MetadataNode earlier) {
        MetadataNode list = MetadataNode.tuple();
        list.setDistinct(true);
        list.add(list);
        for (int i = 1; earlier != null && i < earlier.operandCount(); i++) {
            if (earlier.node(i) instanceof MetadataNode hint
                    && (hint.operandCount() == 0 || !hint.string(0).startsWith(UNROLL))) {
                list.add(hint);
            }
        }
        list.add(MetadataNode.tuple(new Metadata.Text(UNROLL + "disable")));
        backEdge.setMetadata(KIND, list);
    }
}
