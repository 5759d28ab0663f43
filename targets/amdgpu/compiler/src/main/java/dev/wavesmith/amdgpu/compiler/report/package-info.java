/** What a compiled function costs and why: its resources, occupancy, spills, divergent branches and register pressure. */
package dev.wavesmith.amdgpu.compiler.report;
