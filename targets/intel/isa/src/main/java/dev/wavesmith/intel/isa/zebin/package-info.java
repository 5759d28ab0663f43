/** The zebin: an ELF file with a section of code for each kernel, and one in YAML that tells a runtime how to call them. */
package dev.wavesmith.intel.isa.zebin;
