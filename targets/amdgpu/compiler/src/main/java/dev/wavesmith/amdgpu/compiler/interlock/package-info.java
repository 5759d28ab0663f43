/**
 * The last passes, over physical registers and the wave's control-flow graph. They run in this order, because each must
 * see all that those before it add: {@code PairDualIssue}, {@code InsertWaits}, {@code FixHazards}, {@code WaitForSgprWrites}, {@code FormClauses}
 * and {@code InsertDelays}.
 */
package dev.wavesmith.amdgpu.compiler.interlock;
