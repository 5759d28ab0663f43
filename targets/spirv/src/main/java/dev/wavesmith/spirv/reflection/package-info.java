/** What a module for Vulkan tells the host that launches it. */
package dev.wavesmith.spirv.reflection;
