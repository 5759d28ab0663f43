/**
 * The last passes, over physical registers and the wave's control-flow graph. They keep the rules that the hardware leaves
 * to software, which {@code docs/hardware-rules.md} lists. Each must see all that those before it in the pipeline add.
 */
package dev.wavesmith.amdgpu.compiler.interlock;
