/** Instructions as bytes: 16 of them, or 8 where a few indices into tables say all. */
package dev.wavesmith.intel.isa.encoding;
