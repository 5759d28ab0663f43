package dev.wavesmith.amdgpu.compiler.emit;

/** What the back end writes. */
public enum OutputFormat {
    /** Text in LLVM's syntax. */
    ASSEMBLY,
    /** An ELF object for a linker. */
    RELOCATABLE,
    /** A linked ELF shared object that a runtime can load. */
    CODE_OBJECT
}
