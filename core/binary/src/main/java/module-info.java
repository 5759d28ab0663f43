import org.jspecify.annotations.NullMarked;

/** Binary formats, read and written: ELF, MessagePack, the AMDHSA kernel descriptor and DWARF. */
@NullMarked
module dev.wavesmith.binary {
    requires dev.wavesmith.base;
    requires static org.jspecify;

    exports dev.wavesmith.binary to
            dev.wavesmith.amdgpu.compiler,
            dev.wavesmith.amdgpu.emulator,
            dev.wavesmith.amdgpu.isa,
            dev.wavesmith.cli,
            dev.wavesmith.codegen,
            dev.wavesmith.debugview,
            dev.wavesmith.intel.compiler,
            dev.wavesmith.intel.emulator,
            dev.wavesmith.intel.isa;
    exports dev.wavesmith.binary.dwarf to
            dev.wavesmith.amdgpu.compiler,
            dev.wavesmith.amdgpu.emulator,
            dev.wavesmith.debugview,
            dev.wavesmith.intel.compiler,
            dev.wavesmith.intel.emulator;
    exports dev.wavesmith.binary.elf to
            dev.wavesmith.amdgpu.compiler,
            dev.wavesmith.amdgpu.emulator,
            dev.wavesmith.amdgpu.isa,
            dev.wavesmith.api,
            dev.wavesmith.cli,
            dev.wavesmith.codegen,
            dev.wavesmith.debugview,
            dev.wavesmith.intel.compiler,
            dev.wavesmith.intel.emulator,
            dev.wavesmith.intel.isa;
    exports dev.wavesmith.binary.msgpack to
            dev.wavesmith.amdgpu.compiler,
            dev.wavesmith.amdgpu.emulator,
            dev.wavesmith.amdgpu.isa;
}
