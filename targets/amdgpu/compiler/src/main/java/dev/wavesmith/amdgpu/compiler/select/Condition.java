package dev.wavesmith.amdgpu.compiler.select;

import dev.wavesmith.amdgpu.compiler.mir.Operand;

/** Holds in the lanes whose bit of {@code mask} is set, or, if it is negated, clear. */
record Condition(Operand mask, boolean isNegated) {
    Condition negated() {
        return new Condition(mask, !isNegated);
    }
}
