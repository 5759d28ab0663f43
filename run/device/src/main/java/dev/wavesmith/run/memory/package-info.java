/** Device memory: bounds-checked allocations at addresses that are the same from run to run. */
package dev.wavesmith.run.memory;
