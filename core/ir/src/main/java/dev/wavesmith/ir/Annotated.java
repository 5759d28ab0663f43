package dev.wavesmith.ir;

import dev.wavesmith.base.Internal;
import dev.wavesmith.base.SourcePosition;
import dev.wavesmith.ir.internal.DebugRecord;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What rides on an {@link Instruction} beside its operation: metadata, debug information and its place in the input. */
public abstract sealed class Annotated extends LocalValue permits User {
    // Null in place of empty, which is much faster to test for.
    @Nullable
    List<Attachment> attachments;

    private @Nullable List<DebugRecord> debugRecords;

    private @Nullable MetadataNode debugLocation;
    private @Nullable SourcePosition position;

    Annotated(Type type) {
        super(type);
    }

    /** Attached metadata, but for the debug location. */
    public final List<Attachment> attachments() {
        return attachments == null ? List.of() : attachments;
    }

    public final void setAttachments(List<Attachment> attachments) {
        this.attachments = attachments.isEmpty() ? null : List.copyOf(attachments);
    }

    public @Nullable MetadataNode metadata(String kind) {
        return attachments == null ? null : Attachment.find(attachments, kind);
    }

    /** The DILocation of {@code !dbg}. */
    public @Nullable MetadataNode debugLocation() {
        return debugLocation;
    }

    public final void setDebugLocation(@Nullable MetadataNode debugLocation) {
        this.debugLocation = debugLocation;
    }

    /** The records that take effect just before this instruction. */
    @Internal
    public final List<DebugRecord> debugRecords() {
        return debugRecords == null ? List.of() : debugRecords;
    }

    @Internal
    public final void setDebugRecords(List<DebugRecord> records) {
        debugRecords = records.isEmpty() ? null : List.copyOf(records);
    }

    @Internal
    public final void addDebugRecord(DebugRecord record) {
        List<DebugRecord> earlier = debugRecords();
        debugRecords = List.of(record);
        prependDebugRecords(earlier);
    }

    /** Where in the input this instruction, or the one it was made for, stands. */
    public @Nullable SourcePosition position() {
        return position;
    }

    public final void setPosition(@Nullable SourcePosition position) {
        this.position = position;
    }

    /** Takes the input position and the debug location of another instruction. */
    @Internal
    public final void copyLocationFrom(Annotated other) {
        position = other.position;
        debugLocation = other.debugLocation;
    }

    final boolean hasDebugRecords() {
        return debugRecords != null;
    }

    final void prependDebugRecords(List<DebugRecord> records) {
        if (!records.isEmpty()) {
            List<DebugRecord> joined = new ArrayList<>(records);
            joined.addAll(debugRecords());
            setDebugRecords(joined);
        }
    }
}
