/** The passes that bring portable kernels into the shape of Vulkan's compute shaders. */
package dev.wavesmith.spirv.vulkan;
