package dev.wavesmith.spirv.grammar;

import java.util.List;

/**
 * What a module needs to use an {@link Enumerant}.
 *
 * @param anyOf capabilities of which it must declare one, if there are any
 */
public record Requirement(Version version, List<Capability> anyOf) {
    static final Requirement NONE = since(Version.V1_0);

    static Requirement needs(Capability... anyOf) {
        return since(Version.V1_0, anyOf);
    }

    static Requirement since(Version version, Capability... anyOf) {
        return new Requirement(version, List.of(anyOf));
    }
}
