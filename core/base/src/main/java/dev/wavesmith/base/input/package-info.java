/** What the readers of input share among themselves: limits, and suggestions for misspelt names. */
package dev.wavesmith.base.input;
