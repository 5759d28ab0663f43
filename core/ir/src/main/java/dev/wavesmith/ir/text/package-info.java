/** The text form of IR: {@link dev.wavesmith.ir.text.IrReader} and {@link dev.wavesmith.ir.text.IrPrinter}. */
package dev.wavesmith.ir.text;
