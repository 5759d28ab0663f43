/** What Intel's runtime does: it reads a zebin, places its data, and prepares the payload of each thread. */
package dev.wavesmith.intel.emulator.loader;
