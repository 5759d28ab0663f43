package dev.wavesmith.intel.igc.metadata;

import dev.wavesmith.ir.Constants;
import java.util.List;

/**
 * An entry of {@code argAllocMDList}: where the runtime binds one argument.
 *
 * @param extension the use that an image is reserved for
 */
public record Binding(ResourceKind kind, int index, int extension) {
    public static final int NO_EXTENSION = -1;
    public static final int PLAIN_USE = 0;
    public static final int MOTION_ESTIMATION_USE = 1;
    public static final int MEDIA_BLOCK_USE = 2;

    public static final Binding NONE = new Binding(ResourceKind.NONE, -1, NO_EXTENSION);

    public boolean exists() {
        return kind != ResourceKind.NONE && ResourceKind.isIndex(index);
    }

    static Binding read(MetadataField field) {
        int type = field.get("type").integer(0);
        ResourceKind[] kinds = ResourceKind.values();
        return new Binding(
                type >= 0 && type < kinds.length ? kinds[type] : ResourceKind.NONE,
                field.get("indexType").integer(NONE.index),
                field.get("extensionType").integer(NO_EXTENSION));
    }

    List<MetadataField> write(Constants constants) {
        return List.of(
                MetadataField.of("type", constants.i32(kind.ordinal())),
                MetadataField.of("extensionType", constants.i32(extension)),
                MetadataField.of("indexType", constants.i32(index)));
    }
}
