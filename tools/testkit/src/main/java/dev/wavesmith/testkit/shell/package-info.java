/** The small shell behind RUN lines. It runs known tools in this process, and other programs from the PATH. */
package dev.wavesmith.testkit.shell;
