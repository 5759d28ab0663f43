package dev.wavesmith.ir;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Metadata on an instruction or a global, such as {@code !range !3}; the kind has no {@code !}. */
public record Attachment(String kind, MetadataNode node) {
    static @Nullable MetadataNode find(List<Attachment> attachments, String kind) {
        for (int i = 0; i < attachments.size(); i++) {
            if (attachments.get(i).kind.equals(kind)) {
                return attachments.get(i).node;
            }
        }
        return null;
    }

    /** An unmodifiable list in which {@code kind} has this node, or none. */
    static List<Attachment> with(List<Attachment> attachments, String kind, @Nullable MetadataNode node) {
        List<Attachment> result = new ArrayList<>(attachments.size() + 1);
        for (Attachment attachment : attachments) {
            if (!attachment.kind.equals(kind)) {
                result.add(attachment);
            }
        }
        if (node != null) {
            result.add(new Attachment(kind, node));
        }
        return List.copyOf(result);
    }
}
