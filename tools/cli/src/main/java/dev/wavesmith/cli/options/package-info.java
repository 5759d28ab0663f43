/** A table-driven parser for command lines in LLVM's style. */
package dev.wavesmith.cli.options;
