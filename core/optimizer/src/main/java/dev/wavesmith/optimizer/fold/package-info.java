/** Evaluation at compile time, and identities that replace an instruction with a value that exists already. */
package dev.wavesmith.optimizer.fold;
