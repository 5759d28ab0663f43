/** The rules that well-formed IR obeys, and that every pass may assume. */
package dev.wavesmith.ir.verify;
