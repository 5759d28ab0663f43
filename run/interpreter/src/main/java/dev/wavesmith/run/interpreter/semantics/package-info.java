/** What each instruction and intrinsic means, written from LLVM's language reference and apart from any lowering. */
package dev.wavesmith.run.interpreter.semantics;
