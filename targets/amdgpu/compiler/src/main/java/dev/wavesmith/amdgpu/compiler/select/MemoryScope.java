package dev.wavesmith.amdgpu.compiler.select;

/** Who has to see an access in order. Each scope contains those before it. */
enum MemoryScope {
    WAVE,
    WORKGROUP,
    AGENT,
    SYSTEM;

    boolean includes(MemoryScope other) {
        return compareTo(other) >= 0;
    }
}
