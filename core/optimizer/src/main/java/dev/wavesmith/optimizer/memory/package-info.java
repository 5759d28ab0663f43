/** Passes over pointers, allocas, loads and stores. They expect opaque pointers. */
package dev.wavesmith.optimizer.memory;
