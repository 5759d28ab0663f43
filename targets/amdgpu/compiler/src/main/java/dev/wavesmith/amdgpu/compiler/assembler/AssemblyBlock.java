package dev.wavesmith.amdgpu.compiler.assembler;

import dev.wavesmith.amdgpu.isa.syntax.Line;

/** A directive that takes all lines up to another that ends it. */
interface AssemblyBlock {
    /** The directive that ends it. */
    String end();

    void read(String text);

    void finish(Line lastLine);
}
