/** What the drivers for OpenCL and Vulkan share. */
package dev.wavesmith.drivers;
