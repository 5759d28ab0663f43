package dev.wavesmith.amdgpu.compiler.emit;

import dev.wavesmith.binary.elf.Elf;
import dev.wavesmith.ir.GlobalValue;
import dev.wavesmith.ir.internal.Names;

/** The name, ELF type and ELF flags of a section. */
record OutputSection(String name, int type, int flags) {
    static final OutputSection TEXT = new OutputSection(".text", Elf.SHT_PROGBITS, Elf.SHF_ALLOC | Elf.SHF_EXECINSTR);
    static final OutputSection CONSTANTS = new OutputSection(".rodata", Elf.SHT_PROGBITS, Elf.SHF_ALLOC);
    static final OutputSection DATA = new OutputSection(".data", Elf.SHT_PROGBITS, Elf.SHF_ALLOC | Elf.SHF_WRITE);
    static final OutputSection ZEROS = new OutputSection(".bss", Elf.SHT_NOBITS, Elf.SHF_ALLOC | Elf.SHF_WRITE);
    /** Constants that hold addresses, which the loader has to write. */
    static final OutputSection RELOCATED_CONSTANTS = DATA.named(".data.rel.ro");

    /** A section that is read from the file and never loaded. */
    static OutputSection unloaded(String name) {
        return new OutputSection(name, Elf.SHT_PROGBITS, 0);
    }

    /** This section, or one like it with the name that the global asks for. */
    OutputSection orNamedBy(GlobalValue global) {
        return global.section().isEmpty() ? this : named(Names.toText(global.section()));
    }

    private OutputSection named(String other) {
        return new OutputSection(other, type, flags);
    }

    boolean has(int flag) {
        return (flags & flag) != 0;
    }
}
