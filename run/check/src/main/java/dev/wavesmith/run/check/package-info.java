/** Holds machine code against its IR, by running one on the emulator and the other on the interpreter. */
package dev.wavesmith.run.check;
