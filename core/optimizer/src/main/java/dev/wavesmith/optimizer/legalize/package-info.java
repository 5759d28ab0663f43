/**
 * Rewrites what a back end cannot select into what it can. Nothing here knows a target: each pass is told what is
 * illegal. Types are taken apart by subclasses of {@code Splitting}; operations are replaced by {@link
 * dev.wavesmith.optimizer.legalize.Expansion}s.
 */
package dev.wavesmith.optimizer.legalize;
