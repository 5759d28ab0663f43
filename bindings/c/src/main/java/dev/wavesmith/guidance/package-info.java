/**
 * Has the image builder optimize by a {@link dev.wavesmith.training.Profile}, which GraalVM Community cannot do by itself:
 * the probabilities of branches, what to inline, and the order of the code. A profile changes speed only, never results.
 * These classes extend the builder of GraalVM 25, and none of them is in the image.
 */
@NullMarked
package dev.wavesmith.guidance;

import org.jspecify.annotations.NullMarked;
