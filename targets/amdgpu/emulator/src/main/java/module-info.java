import org.jspecify.annotations.NullMarked;

/** The emulator of AMD's GPUs. */
@NullMarked
module dev.wavesmith.amdgpu.emulator {
    requires dev.wavesmith.amdgpu.isa;
    requires dev.wavesmith.base;
    requires dev.wavesmith.binary;
    requires dev.wavesmith.run.device;
    requires static org.jspecify;

    exports dev.wavesmith.amdgpu.emulator to
            dev.wavesmith.api,
            dev.wavesmith.cli,
            dev.wavesmith.run.check;
}
