/** A typed model of {@code !igc.functions} and {@code !IGCMetadata}. */
package dev.wavesmith.intel.igc.metadata;
