package dev.wavesmith.run.arithmetic;

/** The rounding directions, in the order that the MODE register numbers them. */
public enum Rounding {
    NEAREST_EVEN,
    UP,
    DOWN,
    TOWARD_ZERO
}
