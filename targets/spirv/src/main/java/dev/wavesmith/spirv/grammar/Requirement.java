package dev.wavesmith.spirv.grammar;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a module needs to use an {@link Enumerant}.
 *
 * @param anyOf capabilities of which it must declare one, if there are any
 * @param extension what stands in for a version after 1.0, or else what is needed in every version
 */
public record Requirement(
        Version version, List<Capability> anyOf, @Nullable Extension extension) {
    static final Requirement NONE = since(Version.V1_0);

    static Requirement needs(Capability... anyOf) {
        return since(Version.V1_0, anyOf);
    }

    static Requirement since(Version version, Capability... anyOf) {
        return new Requirement(version, List.of(anyOf), null);
    }

    Requirement or(Extension other) {
        return new Requirement(version, anyOf, other);
    }
}
