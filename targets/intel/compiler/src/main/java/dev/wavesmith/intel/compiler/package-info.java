/** Compiles portable IR for Intel's Xe2 GPUs. {@link dev.wavesmith.intel.compiler.XePipeline} lists every step. */
package dev.wavesmith.intel.compiler;
