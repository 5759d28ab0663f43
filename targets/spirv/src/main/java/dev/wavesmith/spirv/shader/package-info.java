/** Translates kernels that the {@code vulkan} passes have lowered. Every pointer is a 64-bit integer here. */
package dev.wavesmith.spirv.shader;
