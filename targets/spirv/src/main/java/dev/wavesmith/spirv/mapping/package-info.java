/** Which SPIR-V type and id stands for each type and value of the IR. */
package dev.wavesmith.spirv.mapping;
