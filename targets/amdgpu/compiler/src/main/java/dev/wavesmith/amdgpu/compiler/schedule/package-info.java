/** Orders the instructions of a block: bottom-up before registers are assigned, top-down after. */
package dev.wavesmith.amdgpu.compiler.schedule;
