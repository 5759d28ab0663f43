/** The passes, which {@link dev.wavesmith.intel.igc.passes.IgcPass} lists in the order of a pipeline. */
package dev.wavesmith.intel.igc.passes;
