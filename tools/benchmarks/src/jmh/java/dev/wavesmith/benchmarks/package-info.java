/** Measures Wavesmith beside LLVM's llc, for {@code docs/performance.md}. {@code scripts/benchmark} starts it. */
@NullMarked
package dev.wavesmith.benchmarks;

import org.jspecify.annotations.NullMarked;
