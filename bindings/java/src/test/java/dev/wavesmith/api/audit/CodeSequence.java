package dev.wavesmith.api.audit;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What the memory model asks of the code between two markers: accesses, cache operations, and the waits before each. */
record CodeSequence(List<Step> steps) {
    private static final Pattern MARKED = Pattern.compile("(?s)s_sleep 1(.*?)s_sleep 2");
    private static final Pattern MEMORY = Pattern.compile("(flat|global|buffer|scratch|ds)_\\w+");
    private static final Pattern CACHE_OPERATION = Pattern.compile(".*_(wb|inv).*");
    private static final Pattern CACHE_BITS = Pattern.compile("\\b(glc|slc|dlc|sc0|sc1|nt|th:\\w+|scope:\\w+)\\b");
    private static final Pattern COUNTER =
            Pattern.compile("(vm|lgkm)cnt(?=\\(0\\))|(vs|load|store|ds)cnt(?=.* 0(x0)?$)");

    /** An access or a cache operation, and the counters that have reached zero since the step before. */
    record Step(Set<String> waits, String action) {
        @Override
        public String toString() {
            return (waits.isEmpty() ? "" : waits + " ") + action;
        }
    }

    static List<CodeSequence> allIn(String assembly) {
        return MARKED.matcher(assembly)
                .results()
                .map(found -> of(found.group(1)))
                .toList();
    }

    private static CodeSequence of(String code) {
        List<Step> steps = new ArrayList<>();
        Set<String> waits = new TreeSet<>();
        for (String line :
                code.lines().map(text -> text.replaceAll(";.*", "").strip()).toList()) {
            Matcher memory = MEMORY.matcher(line);
            if (line.startsWith("s_wait")) {
                COUNTER.matcher(line).results().map(MatchResult::group).forEach(waits::add);
            } else if (memory.lookingAt()) {
                String name = CACHE_OPERATION.matcher(memory.group()).matches() ? memory.group() : "access";
                String bits = CACHE_BITS
                        .matcher(line)
                        .results()
                        .map(bit -> " " + bit.group())
                        .collect(Collectors.joining());
                steps.add(new Step(waits, name + bits));
                waits = new TreeSet<>();
            }
        }
        steps.add(new Step(waits, "end"));
        return new CodeSequence(steps);
    }

    /** Whether this takes the same steps as another, after the same waits or more. */
    boolean covers(CodeSequence other) {
        boolean covers = steps.size() == other.steps.size();
        for (int index = 0; covers && index < steps.size(); index++) {
            Step mine = steps.get(index);
            Step theirs = other.steps.get(index);
            covers = mine.action.equals(theirs.action) && mine.waits.containsAll(theirs.waits);
        }
        return covers;
    }

    @Override
    public String toString() {
        return steps.stream().map(Step::toString).collect(Collectors.joining("; "));
    }
}
