/**
 * Measures how often each method and branch runs: {@link dev.wavesmith.training.Training} gives the commands of
 * {@code bindings/c/training} to a JVM whose classes count. None of this is in the image.
 */
@NullMarked
package dev.wavesmith.training;

import org.jspecify.annotations.NullMarked;
