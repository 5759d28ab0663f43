/** What JUnit tests need to call outside judges, such as LLVM's tools. */
package dev.wavesmith.testkit;
