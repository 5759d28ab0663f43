package dev.wavesmith.amdgpu.compiler.select;

import dev.wavesmith.amdgpu.compiler.mir.Operand;

/** An operand with the float modifiers that apply to it: first the absolute value, then the negation. */
record Source(Operand operand, boolean isNegated, boolean isAbsolute) {
    static Source of(Operand operand) {
        return new Source(operand, false, false);
    }

    Source negated() {
        return new Source(operand, !isNegated, isAbsolute);
    }
}
