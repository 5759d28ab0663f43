/** The entry to the SPIR-V back end, and its pipeline. */
package dev.wavesmith.spirv;
