/** Facts about a function's control flow. {@link ControlFlow} keeps each until an edge changes or the function is renumbered. */
package dev.wavesmith.ir.analysis;
