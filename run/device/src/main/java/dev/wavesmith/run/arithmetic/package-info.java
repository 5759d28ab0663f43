/**
 * The one model of the AMDGPU operations that IEEE 754 does not pin down. The interpreter and the emulator both use it,
 * so that they agree bit for bit.
 */
package dev.wavesmith.run.arithmetic;
