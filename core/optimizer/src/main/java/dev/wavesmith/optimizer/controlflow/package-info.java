/** Passes that reshape the control-flow graph, and the tools that keep SSA form while it changes. */
package dev.wavesmith.optimizer.controlflow;
