/** The registers of a thread, and the memory that it can reach. */
package dev.wavesmith.intel.emulator.state;
