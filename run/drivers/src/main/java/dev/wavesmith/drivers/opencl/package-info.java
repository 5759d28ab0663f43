/** Runs OpenCL-flavoured SPIR-V on an installed OpenCL driver, through LWJGL and the system's ICD loader. */
package dev.wavesmith.drivers.opencl;
