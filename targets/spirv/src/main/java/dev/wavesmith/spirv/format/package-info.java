/** SPIR-V's two forms: the words of the binary, and assembly text laid out as llc prints it. */
package dev.wavesmith.spirv.format;
