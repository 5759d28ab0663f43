/** Images for the GPUs that have no image instructions, through their formatted buffer accesses. */
package dev.wavesmith.amdgpu.compiler.lower.image;
