import org.jspecify.annotations.NullMarked;

/** AMD's GPUs and their instructions: the tables, and the encoder, decoder and printer that they drive. */
@NullMarked
module dev.wavesmith.amdgpu.isa {
    requires dev.wavesmith.base;
    requires dev.wavesmith.binary;
    requires static org.jspecify;

    exports dev.wavesmith.amdgpu.isa to
            dev.wavesmith.amdgpu.compiler,
            dev.wavesmith.amdgpu.emulator,
            dev.wavesmith.api,
            dev.wavesmith.cli,
            dev.wavesmith.debugview;
    exports dev.wavesmith.amdgpu.isa.descriptor to
            dev.wavesmith.amdgpu.compiler,
            dev.wavesmith.amdgpu.emulator;
    exports dev.wavesmith.amdgpu.isa.encoding to
            dev.wavesmith.amdgpu.compiler,
            dev.wavesmith.amdgpu.emulator,
            dev.wavesmith.debugview;
    exports dev.wavesmith.amdgpu.isa.syntax to
            dev.wavesmith.amdgpu.compiler,
            dev.wavesmith.amdgpu.emulator,
            dev.wavesmith.debugview;
}
