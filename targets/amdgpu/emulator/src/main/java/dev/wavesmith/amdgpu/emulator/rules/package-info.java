/**
 * The rules that hardware does not enforce: waits, hazards and register counts.
 *
 * <p>They are checked on the path that a wave takes, apart from the back end's passes that keep them, so a mistake in one
 * does not hide a mistake in the other.
 */
package dev.wavesmith.amdgpu.emulator.rules;
