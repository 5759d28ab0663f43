/** Runs test files in the form of LLVM's lit: RUN lines, and conditions on features. */
package dev.wavesmith.testkit.lit;
