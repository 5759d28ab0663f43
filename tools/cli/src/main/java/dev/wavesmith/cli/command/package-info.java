/** One small class a command. Each reads its options and hands the work to a library module. */
package dev.wavesmith.cli.command;
