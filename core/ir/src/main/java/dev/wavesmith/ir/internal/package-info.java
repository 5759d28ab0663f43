/** The parts of the IR's model that only Wavesmith's own modules see. Any release may change them. */
package dev.wavesmith.ir.internal;
