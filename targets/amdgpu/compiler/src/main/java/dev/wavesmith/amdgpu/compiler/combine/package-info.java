/**
 * Merges freshly selected instructions into fewer. The rules look at machine code, where casts and vectors have gone and
 * the readers of each register can be counted, so they hold however the IR spelled the work.
 */
package dev.wavesmith.amdgpu.compiler.combine;
