/** Reduces the IR to the types and operations that Xe2 has. */
package dev.wavesmith.intel.compiler.lower;
