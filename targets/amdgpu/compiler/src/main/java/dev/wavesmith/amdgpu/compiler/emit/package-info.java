/**
 * Turns finished machine functions into assembly, a relocatable object or a loadable code object.
 *
 * <p>{@link dev.wavesmith.amdgpu.compiler.emit.Emitter} gathers code, variables and metadata into one {@code Program}, which
 * the assembly writer and the object writer only spell out. That is what keeps the two outputs equal.
 */
package dev.wavesmith.amdgpu.compiler.emit;
