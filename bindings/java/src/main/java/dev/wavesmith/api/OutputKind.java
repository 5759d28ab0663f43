package dev.wavesmith.api;

/** What a compilation produces. */
public enum OutputKind {
    /** What a runtime loads: an AMDGPU code object, a zebin, or a SPIR-V module. */
    EXECUTABLE,
    /** An AMDGPU object for a linker, which may call functions of other objects; or a SPIR-V module. */
    OBJECT,
    /** UTF-8 text for {@code llvm-mc} or {@code spirv-as}. */
    ASSEMBLY
}
