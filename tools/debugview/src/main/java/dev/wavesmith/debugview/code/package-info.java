/** The machine code in an AMDGPU object file, as instructions and as a listing. */
package dev.wavesmith.debugview.code;
