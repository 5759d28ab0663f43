/** Questions that passes ask about values and memory. Nothing here changes the code. */
package dev.wavesmith.optimizer.analysis;
