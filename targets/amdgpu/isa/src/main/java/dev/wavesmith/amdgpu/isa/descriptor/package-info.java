/** What the AMDHSA ABI stores in a code object beside the code: kernel descriptors and the metadata note. */
package dev.wavesmith.amdgpu.isa.descriptor;
