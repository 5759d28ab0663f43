/**
 * The public API. {@link dev.wavesmith.api.Compilation} compiles, {@link dev.wavesmith.api.Report} explains the cost of
 * the code, {@link dev.wavesmith.api.Executable} runs it, and {@link dev.wavesmith.api.Check} holds it against the IR.
 *
 * <p>Nothing here exits, prints or keeps global state, and options are immutable, so any number of threads may compile
 * at once. A fault in an input or a kernel is a {@link dev.wavesmith.base.WavesmithException}.
 */
package dev.wavesmith.api;
