/** The optimizer as a whole: its pipeline, and the table of its passes by name. */
package dev.wavesmith.optimizer;
