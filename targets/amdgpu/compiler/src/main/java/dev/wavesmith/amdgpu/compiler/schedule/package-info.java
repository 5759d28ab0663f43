/** Orders the instructions of a block: for pressure and then for latency before registers are assigned, and again after. */
package dev.wavesmith.amdgpu.compiler.schedule;
