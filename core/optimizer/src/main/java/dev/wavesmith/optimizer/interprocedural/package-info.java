/** Passes that look at the calls and references between the globals of a module. */
package dev.wavesmith.optimizer.interprocedural;
