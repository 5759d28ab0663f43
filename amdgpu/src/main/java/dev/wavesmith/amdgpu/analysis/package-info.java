/** What is live where in machine code, and the checks of its form. */
package dev.wavesmith.amdgpu.analysis;
