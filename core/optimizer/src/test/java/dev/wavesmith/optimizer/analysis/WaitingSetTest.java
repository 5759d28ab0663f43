package dev.wavesmith.optimizer.analysis;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class WaitingSetTest {
    private static final int STEPS = 40;
    private static final int POSITIONS = 12;

    /** Later sets are made from earlier ones, so they share tails in every way. */
    @Property(seed = "1", tries = 500)
    void behavesAsASortedSet(@ForAll long seed) {
        Random random = new Random(seed);
        List<WaitingSet> sets = new ArrayList<>(List.of(WaitingSet.EMPTY));
        while (sets.size() < STEPS) {
            WaitingSet set = sets.get(random.nextInt(sets.size()));
            WaitingSet other = sets.get(random.nextInt(sets.size())).withoutFirst();
            int position = random.nextInt(POSITIONS);
            TreeSet<Integer> expected = new TreeSet<>(positions(set));
            expected.add(position);
            expected.addAll(positions(other));
            sets.add(set.with(position).union(other));
            assertEquals(List.copyOf(expected), positions(sets.getLast()));
        }
    }

    private static List<Integer> positions(WaitingSet set) {
        List<Integer> positions = new ArrayList<>();
        for (WaitingSet rest = set; !rest.isEmpty(); rest = rest.withoutFirst()) {
            positions.add(rest.first());
        }
        return positions;
    }
}
