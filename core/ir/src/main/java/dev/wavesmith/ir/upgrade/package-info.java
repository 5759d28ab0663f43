/** What both readers do to bring the IR of other LLVM releases into one form. */
package dev.wavesmith.ir.upgrade;
