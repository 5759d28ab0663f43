package dev.wavesmith.ir;

/** A tagged group of extra operands of a call, such as {@code "convergencectrl"(token %t)}. */
public record OperandBundle(String tag, int inputCount) {}
