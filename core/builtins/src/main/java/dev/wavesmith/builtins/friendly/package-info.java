/** The builtins of Khronos's "SPIR-V friendly IR", named {@code __spirv_*}, in terms of OpenCL C's. */
package dev.wavesmith.builtins.friendly;
