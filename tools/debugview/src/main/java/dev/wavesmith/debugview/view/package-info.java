/**
 * The logical view: a program's scopes, symbols, types, lines and instructions as one tree, in the notation of {@code
 * llvm-debuginfo-analyzer}. {@link dev.wavesmith.debugview.view.LogicalView} is the way in.
 */
package dev.wavesmith.debugview.view;
