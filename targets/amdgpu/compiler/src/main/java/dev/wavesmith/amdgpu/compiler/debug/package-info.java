/**
 * DWARF for compiled code. {@link dev.wavesmith.amdgpu.compiler.debug.FunctionDebugInfo} works out one function's lines, scopes
 * and variable locations from its finished machine code; {@link dev.wavesmith.amdgpu.compiler.debug.DebugSections} joins those
 * with the types and globals in the module's metadata. Nothing here changes the code.
 */
package dev.wavesmith.amdgpu.compiler.debug;
