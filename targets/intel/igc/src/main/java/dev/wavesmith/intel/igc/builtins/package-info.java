/** The table of {@code __builtin_IB_} functions, and the table of the GenISA intrinsics that they become. */
package dev.wavesmith.intel.igc.builtins;
