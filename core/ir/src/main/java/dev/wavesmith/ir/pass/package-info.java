/** Passes, and the runner that gives every pipeline the same debugging flags. */
package dev.wavesmith.ir.pass;
