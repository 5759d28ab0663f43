/** What AMD's runtime hands to a kernel: the dispatch packet, hidden arguments and resource descriptors. */
package dev.wavesmith.run.hsa;
