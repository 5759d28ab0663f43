/** A kernel launch as the command line writes it. */
package dev.wavesmith.cli.launch;
