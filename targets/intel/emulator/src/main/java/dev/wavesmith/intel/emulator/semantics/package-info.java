/** What each instruction and each message does. */
package dev.wavesmith.intel.emulator.semantics;
