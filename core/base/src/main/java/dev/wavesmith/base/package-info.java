/** Inputs, places in them, and the errors that point at those places. */
package dev.wavesmith.base;
