/** Passes that remove work which is unused or done twice, and that move the rest to where it runs least. */
package dev.wavesmith.optimizer.redundancy;
