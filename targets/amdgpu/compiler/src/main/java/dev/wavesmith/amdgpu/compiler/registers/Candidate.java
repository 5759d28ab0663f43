package dev.wavesmith.amdgpu.compiler.registers;

import dev.wavesmith.amdgpu.compiler.mir.Registers;
import java.util.Comparator;

/** A virtual register that needs a physical one, with what decides its turn and its preferences. */
final class Candidate {
    static final int NO_HINT = -1;

    /** Those that a fixed register suits; then the wide, which are hardest to place; then in the order of the code. */
    static final Comparator<Candidate> BY_CONSTRAINT = (left, right) -> {
        if (left.hasFixedHint() != right.hasFixedHint()) {
            return left.hasFixedHint() ? -1 : 1;
        }
        int wider = right.registers.dwords() - left.registers.dwords();
        return wider != 0 ? wider : left.start - right.start;
    };

    /** Those that found no room most often. The sort is stable, so the others keep their order. */
    static final Comparator<Candidate> BY_FAILURES = (left, right) -> right.failures - left.failures;

    /** Those whose dwords are accessed most often. */
    static final Comparator<Candidate> BY_ACCESSES = (left, right) ->
            Float.compare(right.accesses / right.registers.dwords(), left.accesses / left.registers.dwords());

    private static final int[] NO_HINTS = {};

    final Registers registers;
    /** The physical units, ascending, at which a copy or a short encoding would like its first dword. */
    int[] fixedHints = NO_HINTS;
    /** A unit whose register would give a two-operand form. */
    int relatedUnit = NO_HINT;

    boolean isCopied;
    int failures;
    int start = Integer.MAX_VALUE;
    int end;
    int length;
    float accesses;

    Candidate(Registers registers) {
        this.registers = registers;
    }

    boolean hasFixedHint() {
        return fixedHints.length > 0;
    }

    void addFixedHint(int physical) {
        int at = 0;
        while (at < fixedHints.length && fixedHints[at] < physical) {
            at++;
        }
        if (at == fixedHints.length || fixedHints[at] != physical) {
            int[] more = new int[fixedHints.length + 1];
            for (int index = 0; index < more.length; index++) {
                more[index] = index == at ? physical : fixedHints[index < at ? index : index - 1];
            }
            fixedHints = more;
        }
    }
}
