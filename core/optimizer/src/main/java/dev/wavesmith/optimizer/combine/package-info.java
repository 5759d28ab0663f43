/** The peephole optimizer: one pass, and a class of rules for each family of operations. */
package dev.wavesmith.optimizer.combine;
