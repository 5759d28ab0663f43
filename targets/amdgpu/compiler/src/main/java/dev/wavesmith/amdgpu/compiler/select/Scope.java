package dev.wavesmith.amdgpu.compiler.select;

/** Who has to see an access in order. Each scope contains those before it. */
enum Scope {
    WAVE,
    WORKGROUP,
    AGENT,
    SYSTEM;

    boolean includes(Scope other) {
        return compareTo(other) >= 0;
    }
}
