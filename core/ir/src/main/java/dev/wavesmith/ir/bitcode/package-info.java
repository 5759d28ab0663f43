/** LLVM bitcode, read and written. Both directions use the codes that the readers declare. */
package dev.wavesmith.ir.bitcode;
