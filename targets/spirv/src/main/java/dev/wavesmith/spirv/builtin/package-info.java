/**
 * Lowers calls of OpenCL's builtins and of the {@code __spirv_*} functions to instructions, one class a family.
 * Arguments are counted and typed at the call, since a declaration may be shared by calls of several shapes.
 */
package dev.wavesmith.spirv.builtin;
