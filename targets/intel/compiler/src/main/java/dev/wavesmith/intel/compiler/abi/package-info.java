/** What a kernel and Intel's runtime agree on: parameters, and the places of variables. */
package dev.wavesmith.intel.compiler.abi;
