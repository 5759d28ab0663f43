/**
 * A kernel's machine code while it is compiled.
 *
 * <p>Blocks stand in the order in which a thread passes them, each loop in one piece. So a value is live from the first
 * instruction that names it to the last, and through every loop that it enters or leaves; no dataflow is needed. That
 * also keeps a register apart from those of channels that wait, whichever way they went.
 */
package dev.wavesmith.intel.compiler.mir;
