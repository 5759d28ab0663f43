/** FileCheck: holds a text against the directives in a check file, with the verdicts of LLVM's tool. */
package dev.wavesmith.testkit.filecheck;
