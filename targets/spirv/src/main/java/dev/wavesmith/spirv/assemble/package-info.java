/**
 * Puts a SPIR-V module together, and knows nothing of IR: ids, sections, unique types and constants, and the
 * capabilities, extensions and version that follow from what is used.
 */
package dev.wavesmith.spirv.assemble;
