/** Instructions as text, in the syntax of Intel's assembler. */
package dev.wavesmith.intel.isa.syntax;
