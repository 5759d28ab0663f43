package dev.wavesmith.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The last column of the {@link Intrinsic} table. */
final class IntrinsicTraits {
    static final int PURE = 0;
    static final int READS = 1;
    static final int WRITES = 1 << 1;
    static final int SIDE_EFFECTS = READS | WRITES;
    static final int SPECULATABLE = 1 << 2;
    static final int ELEMENT_WISE = 1 << 3 | SPECULATABLE;
    static final int COMMUTATIVE = 1 << 4;
    static final int CONVERGENT = 1 << 5;
    static final int DIVERGENT = 1 << 6;
    static final int UNIFORM = 1 << 7;
    static final int HINT = 1 << 8;
    static final int FLOAT_MODE = 1 << 9;
    static final int INTO_LDS = 1 << 10;

    private IntrinsicTraits() {}

    static AttributeSet attributes(Intrinsic intrinsic) {
        List<Attribute> attributes = new ArrayList<>();
        if (intrinsic.isConvergent()) {
            attributes.add(Attribute.of("convergent"));
        }
        attributes.add(Attribute.of("nounwind"));
        if (intrinsic.isSpeculatable()) {
            attributes.add(Attribute.of("speculatable"));
        }
        if (intrinsic.memoryEffect() != MemoryEffect.READ_WRITE) {
            attributes.add(
                    Attribute.of("memory", intrinsic.memoryEffect().name().toLowerCase(Locale.ROOT)));
        }
        return AttributeSet.of(attributes);
    }
}
