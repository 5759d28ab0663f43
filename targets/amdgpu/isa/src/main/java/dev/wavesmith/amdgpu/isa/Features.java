package dev.wavesmith.amdgpu.isa;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;

/** A set of features that never changes. Passes ask it about most instructions, so an answer takes one load. */
@SuppressWarnings("EnumOrdinal")
public final class Features {
    private static final List<Feature> ALL = List.of(Feature.values());

    private final boolean[] members;

    private Features(boolean[] members) {
        this.members = members;
    }

    static Features of(Collection<Feature> features) {
        boolean[] members = new boolean[ALL.size()];
        for (Feature feature : features) {
            members[feature.ordinal()] = true;
        }
        return new Features(members);
    }

    public boolean has(Feature feature) {
        return members[feature.ordinal()];
    }

    Features with(Feature feature, boolean on) {
        boolean[] changed = members.clone();
        changed[feature.ordinal()] = on;
        return new Features(changed);
    }

    /** Those that only one of the two sets has. */
    List<Feature> differencesFrom(Features other) {
        return equals(other)
                ? List.of()
                : ALL.stream()
                        .filter(feature -> has(feature) != other.has(feature))
                        .toList();
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Features that && Arrays.equals(members, that.members);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(members);
    }

    @Override
    public String toString() {
        return ALL.stream().filter(this::has).toList().toString();
    }
}
