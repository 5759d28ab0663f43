/**
 * Turns any GPU module into the small IR that instruction selection takes. The compiler's
 * {@code Pipeline} lists the passes, and {@code docs/lowering.md} says what holds afterwards.
 */
package dev.wavesmith.amdgpu.compiler.lower;
