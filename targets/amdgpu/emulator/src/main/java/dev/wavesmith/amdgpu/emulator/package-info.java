/**
 * Runs AMDGPU code objects from their bytes.
 *
 * <p>{@code loader} reads the file, {@code state} is what a wave holds, {@code semantics} says what each instruction
 * does to that, and {@code rules} reports what hardware would get wrong in silence. This package puts them together.
 */
package dev.wavesmith.amdgpu.emulator;
