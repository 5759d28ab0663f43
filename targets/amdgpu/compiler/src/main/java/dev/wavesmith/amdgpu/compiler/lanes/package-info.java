/**
 * Which lanes run each instruction, beyond what control flow decides: the helper lanes of a pixel shader, the lanes that
 * it discards, and code for whole quads or the whole wave. Selection gives each instruction a {@link
 * dev.wavesmith.amdgpu.compiler.mir.LaneMode}, and {@link dev.wavesmith.amdgpu.compiler.lanes.SwitchLaneModes} alone
 * turns those into writes of EXEC.
 */
package dev.wavesmith.amdgpu.compiler.lanes;
