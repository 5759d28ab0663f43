/** Passes that work on one natural loop at a time. */
package dev.wavesmith.optimizer.loop;
