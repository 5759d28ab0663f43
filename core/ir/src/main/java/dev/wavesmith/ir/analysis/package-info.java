/** Facts about a function's control flow. Each holds until an edge changes or the function is renumbered. */
package dev.wavesmith.ir.analysis;
