/** Runs SPIR-V on Vulkan. */
package dev.wavesmith.drivers.vulkan;
