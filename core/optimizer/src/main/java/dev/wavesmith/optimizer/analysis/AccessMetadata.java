package dev.wavesmith.optimizer.analysis;

import dev.wavesmith.ir.Attachment;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.MetadataNode;
import java.util.Set;

/** Carries metadata over to a load or store that takes the place of others. */
public final class AccessMetadata {
    /** What describes the value or its type. The rest describes the memory or the access, and holds for any part. */
    private static final Set<String> ABOUT_THE_VALUE = Set.of(
            "range",
            "nonnull",
            "noundef",
            "nofpclass",
            "align",
            "dereferenceable",
            "dereferenceable_or_null",
            "tbaa",
            "tbaa.struct",
            "invariant.group",
            "callees",
            "DIAssignID");

    private AccessMetadata() {}

    /** For an access to a part of the same bytes, or to the same bytes with another type. */
    public static void copy(Instruction from, Instruction to) {
        for (Attachment attachment : from.attachments()) {
            if (!ABOUT_THE_VALUE.contains(attachment.kind())) {
                to.setMetadata(attachment.kind(), attachment.node());
            }
        }
    }

    /** For an instruction that from now on also stands for another: keeps only what both have. */
    public static void intersect(Instruction kept, Instruction other) {
        for (Attachment attachment : kept.attachments()) {
            MetadataNode node = other.metadata(attachment.kind());
            boolean isMark = node != null
                    && node.operandCount() == 0
                    && attachment.node().operandCount() == 0;
            if (node != attachment.node() && !isMark) {
                kept.setMetadata(attachment.kind(), null);
            }
        }
    }
}
