/**
 * Turns any GPU module into the small IR that instruction selection takes. {@link dev.wavesmith.amdgpu.compiler.lower.Lowering}
 * lists the passes, and {@code docs/lowering.md} says what holds afterwards.
 */
package dev.wavesmith.amdgpu.compiler.lower;
