/** The state of an interpreted run, and the order in which its work-items take their steps. */
package dev.wavesmith.run.interpreter.machine;
