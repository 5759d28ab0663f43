package dev.wavesmith.optimizer;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.optimizer.analysis.IntegerRange;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Every pair of comparisons of three bits, against the sets that they stand for. */
final class IntegerRangeTest {
    private static final int WIDTH = 3;

    @Test
    void rangesBehaveAsTheirSets() {
        IrModule module = new IrModule("");
        Set<IntegerRange> ranges = new HashSet<>();
        for (Predicate predicate : EnumSet.range(Predicate.EQ, Predicate.SLE)) {
            for (int bound = 0; bound < 1 << WIDTH; bound++) {
                ConstantInt constant = module.constants().integer(module.types().integer(WIDTH), bound);
                int expected = 0;
                for (int value = 0; value < 1 << WIDTH; value++) {
                    long signed =
                            module.constants().integer(constant.type(), value).signedValue();
                    int order = predicate.isSigned() ? Long.compare(signed, constant.signedValue()) : value - bound;
                    expected |= predicate.holdsFor(order) ? 1 << value : 0;
                }
                IntegerRange range = IntegerRange.satisfying(predicate, constant);
                assertEquals(expected, range == null ? 0 : members(range));
                if (range != null) {
                    ranges.add(range);
                }
            }
        }
        for (IntegerRange first : ranges) {
            for (IntegerRange second : ranges) {
                int both = members(first) & members(second);
                assertEquals(both != 0, first.overlaps(second));
                assertEquals(both == members(second), first.contains(second));
                assertTrue(first.intersection(second) == null || members(first.intersection(second)) == both);
            }
        }
    }

    private static int members(IntegerRange range) {
        int members = 0;
        for (int value = 0; value < 1 << WIDTH; value++) {
            members |= range.contains(value) ? 1 << value : 0;
        }
        return members;
    }
}
