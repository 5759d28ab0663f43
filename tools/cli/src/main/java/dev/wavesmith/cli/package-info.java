/** The frame of the command line: the table of commands, and the environment that they run in. */
package dev.wavesmith.cli;
