/** From finished instructions to a zebin, its text, and the report. */
package dev.wavesmith.intel.compiler.emit;
