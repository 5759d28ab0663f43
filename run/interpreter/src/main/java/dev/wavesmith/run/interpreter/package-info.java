/** The IR interpreter: the plain reference for what a kernel computes. It shares no lowering with any back end. */
package dev.wavesmith.run.interpreter;
