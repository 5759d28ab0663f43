/**
 * The instructions of Intel's Xe2 GPUs, as data.
 *
 * <p>A hardware thread runs up to 32 <em>channels</em> on 128 registers of 64 bytes. There is one kind of register: an
 * operand is a region of it, and a value that all channels share is a region that repeats one element.
 */
package dev.wavesmith.intel.isa;
