package dev.wavesmith.intel.igc.metadata;

import dev.wavesmith.ir.Constants;
import dev.wavesmith.ir.Function;
import java.util.Comparator;
import java.util.List;

/**
 * An entry of {@code implicitArgInfoList}.
 *
 * @param subject the number of the argument that this one describes; for an inline sampler, the sampler's value
 * @param offset where in a struct argument the value lies
 */
public record ImplicitArgument(ImplicitKind kind, int subject, int offset) {
    public static final int NONE = -1;
    public static final Comparator<ImplicitArgument> ORDER =
            Comparator.comparing(ImplicitArgument::kind).thenComparingInt(ImplicitArgument::subject);

    public ImplicitArgument(ImplicitKind kind) {
        this(kind, NONE);
    }

    public ImplicitArgument(ImplicitKind kind, int subject) {
        this(kind, subject, NONE);
    }

    /** Tells whether the subject is one of the function's own arguments. */
    public boolean describesArgument() {
        return subject != NONE && kind != ImplicitKind.INLINE_SAMPLER;
    }

    static ImplicitArgument read(MetadataField field, Function owner) {
        int id = field.get("argId").integer(NONE);
        ImplicitKind[] kinds = ImplicitKind.values();
        if (id < 0 || id >= kinds.length) {
            throw owner.error("the metadata of " + owner + " has an implicit argument with the unknown argId " + id);
        }
        return new ImplicitArgument(
                kinds[id],
                field.get("explicitArgNum").integer(NONE),
                field.get("structArgOffset").integer(NONE));
    }

    List<MetadataField> write(Constants constants) {
        return List.of(
                MetadataField.of("argId", constants.i32(kind.ordinal())),
                MetadataField.of("explicitArgNum", constants.i32(subject)),
                MetadataField.of("structArgOffset", constants.i32(offset)),
                MetadataField.of("imgAccessFloatCoords", constants.i32(NONE)),
                MetadataField.of("imgAccessIntCoords", constants.i32(NONE)));
    }
}
