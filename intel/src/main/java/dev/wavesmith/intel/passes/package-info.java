/** The passes, which {@link dev.wavesmith.intel.passes.IgcPass} lists in the order of a pipeline. */
package dev.wavesmith.intel.passes;
