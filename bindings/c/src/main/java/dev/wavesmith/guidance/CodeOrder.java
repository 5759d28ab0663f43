package dev.wavesmith.guidance;

import com.oracle.svm.hosted.meta.HostedMethod;
import dev.wavesmith.training.Profile;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Lays methods out in the order in which they first ran. A process pays for each page of code that it touches, which for a
 * small kernel costs more than the compile.
 */
record CodeOrder(MethodProfiles profiles) {
    /** The runtime and the classes that the JVM makes on the way did not count, but much of them runs in every process. */
    private static final long UNCOUNTED = 0;

    private static final long NEVER_RAN = Long.MAX_VALUE;

    private record Place(long arrival, String name, HostedMethod method) {}

    <T> Map<HostedMethod, T> of(Map<HostedMethod, T> code) {
        Map<HostedMethod, T> ordered = new LinkedHashMap<>();
        code.keySet().stream()
                .map(method -> new Place(arrival(method), method.getQualifiedName(), method))
                .sorted(Comparator.comparingLong(Place::arrival).thenComparing(Place::name))
                .forEach(place -> ordered.put(place.method(), code.get(place.method())));
        return ordered;
    }

    private long arrival(HostedMethod method) {
        if (profiles.roughly(method) instanceof Profile.Method profile) {
            return profile.arrival();
        }
        String owner = method.getDeclaringClass().toJavaName();
        return owner.startsWith("com.oracle.svm.core.") || owner.contains("$$TypeSwitch") ? UNCOUNTED : NEVER_RAN;
    }
}
