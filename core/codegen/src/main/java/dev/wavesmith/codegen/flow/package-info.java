/** What a machine back end needs to know of divergent control flow, beyond the optimizer's analysis. */
package dev.wavesmith.codegen.flow;
