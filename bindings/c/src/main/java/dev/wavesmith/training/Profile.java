package dev.wavesmith.training;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a training run did. */
public final class Profile {
    /**
     * Where a method's counters are.
     *
     * @param codeLength tells the counted bytecode from what the builder substitutes for it
     * @param branches by bytecode index: the counter before a conditional branch; the next one counts falling through
     * @param switches by bytecode index
     */
    record CountedMethod(
            int codeLength, int entry, Map<Integer, Integer> branches, Map<Integer, CountedSwitch> switches) {}

    /** The counter of the default, which those of the keys follow. */
    record CountedSwitch(int first, List<Integer> keys) {}

    /** A method that ran. */
    public final class Method {
        private final CountedMethod counted;

        private Method(CountedMethod counted) {
            this.counted = counted;
        }

        public int codeLength() {
            return counted.codeLength();
        }

        public long calls() {
            return counts[counted.entry()];
        }

        /** Smaller for a method that first ran sooner. */
        public long arrival() {
            return arrivals[counted.entry()];
        }

        /** How often a branch jumped and how often it fell through, or zeros if there is none at that index. */
        public long[] branch(int index) {
            return counted.branches().get(index) instanceof Integer before
                    ? new long[] {Math.max(0, counts[before] - counts[before + 1]), counts[before + 1]}
                    : new long[2];
        }

        /** How often a switch took each of some keys, and then how often its default. */
        public long[] cases(int index, int[] keys) {
            long[] taken = new long[keys.length + 1];
            if (counted.switches().get(index) instanceof CountedSwitch(int first, List<Integer> countedKeys)) {
                for (int key = 0; key < keys.length; key++) {
                    int place = countedKeys.indexOf(keys[key]);
                    taken[key] = place < 0 ? 0 : counts[first + 1 + place];
                }
                taken[keys.length] = counts[first];
            }
            return taken;
        }
    }

    private final Map<String, CountedMethod> methods;
    private final long[] counts;
    private final long[] arrivals;

    Profile(Map<String, CountedMethod> methods, long[] counts, long[] arrivals) {
        this.methods = methods;
        this.counts = counts;
        this.arrivals = arrivals;
    }

    /** The name of a method in a profile, from the descriptors of its class and of its type. */
    public static String key(String owner, String name, String type) {
        return owner + name + type;
    }

    /** Null if the method never ran. */
    public @Nullable Method find(String key) {
        CountedMethod counted = methods.get(key);
        return counted == null || counts[counted.entry()] == 0 ? null : new Method(counted);
    }

    public long totalCalls() {
        return methods.values().stream()
                .mapToLong(method -> counts[method.entry()])
                .sum();
    }
}
