/** What both readers do to bring the IR of older LLVM releases up to date. */
package dev.wavesmith.ir.upgrade;
