/** The passes on allocated registers: addresses, the order of instructions, and the software scoreboard. */
package dev.wavesmith.intel.compiler.interlock;
