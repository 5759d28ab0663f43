/** From virtual registers to the register file. */
package dev.wavesmith.intel.compiler.registers;
