/** What lanes that disagree mean for an AMD GPU: loops over divergent operands, and code for the whole wave. */
package dev.wavesmith.amdgpu.compiler.flow;
