/** What the hardware demands of code and does not check: the restrictions on operands, and the software scoreboard. */
package dev.wavesmith.intel.emulator.rules;
