import org.jspecify.annotations.NullMarked;

/** Binary formats, read and written: ELF, MessagePack, the AMDHSA kernel descriptor and DWARF. */
@NullMarked
@SuppressWarnings("module")
module dev.wavesmith.binary {
    requires static org.jspecify;
    requires dev.wavesmith.base;

    exports dev.wavesmith.binary to
            dev.wavesmith.amdgpu,
            dev.wavesmith.api,
            dev.wavesmith.cli,
            dev.wavesmith.debugview,
            dev.wavesmith.execution;
    exports dev.wavesmith.binary.amdhsa to
            dev.wavesmith.amdgpu,
            dev.wavesmith.api,
            dev.wavesmith.cli,
            dev.wavesmith.debugview,
            dev.wavesmith.execution;
    exports dev.wavesmith.binary.dwarf to
            dev.wavesmith.amdgpu,
            dev.wavesmith.api,
            dev.wavesmith.cli,
            dev.wavesmith.debugview,
            dev.wavesmith.execution;
    exports dev.wavesmith.binary.elf to
            dev.wavesmith.amdgpu,
            dev.wavesmith.api,
            dev.wavesmith.cli,
            dev.wavesmith.debugview,
            dev.wavesmith.execution;
    exports dev.wavesmith.binary.msgpack to
            dev.wavesmith.amdgpu,
            dev.wavesmith.api,
            dev.wavesmith.cli,
            dev.wavesmith.debugview,
            dev.wavesmith.execution;
}
