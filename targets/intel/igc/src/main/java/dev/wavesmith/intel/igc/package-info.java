/** What the passes share while they work on a module: its metadata, the platform, and their messages. */
package dev.wavesmith.intel.igc;
