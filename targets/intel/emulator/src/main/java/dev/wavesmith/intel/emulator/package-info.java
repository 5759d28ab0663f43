/**
 * Runs a zebin as Intel's runtime and an Xe2 GPU would, and objects to code that the hardware would run wrongly without
 * a word. It shares only the encodings with the compiler, and its rules are proved on the code of Intel's compiler.
 */
package dev.wavesmith.intel.emulator;
