/** Passes that rewrite what IR can say and SPIR-V cannot, so that translation is instruction for instruction. */
package dev.wavesmith.spirv.prepare;
