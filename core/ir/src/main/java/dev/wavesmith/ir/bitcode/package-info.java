/** Reads the bitcode that LLVM 14 to 22 write, as LLVM's "Bitcode File Format" describes it. */
package dev.wavesmith.ir.bitcode;
