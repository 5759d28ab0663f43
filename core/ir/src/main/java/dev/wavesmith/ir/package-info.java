/**
 * LLVM IR in memory, and the {@link dev.wavesmith.ir.Builder} that makes it.
 *
 * <p>Types and constants are interned by their module, so {@code ==} compares them. Instructions, arguments and blocks
 * know their users; constants and globals do not. That is what lets different functions of one module be changed on
 * different threads: all they share is interning and {@link dev.wavesmith.ir.IrModule#declare}, which are thread-safe.
 */
package dev.wavesmith.ir;
