/** What instrumented code calls. The training run has this package in {@code java.base}, so that the JDK can call it too. */
@NullMarked
package dev.wavesmith.counters;

import org.jspecify.annotations.NullMarked;
