import org.jspecify.annotations.NullMarked;

/** AMD's GPUs and their instructions: the tables, and the encoder, decoder and printer that they drive. */
@NullMarked
@SuppressWarnings("module")
module dev.wavesmith.isa {
    requires dev.wavesmith.base;
    requires static transitive org.jspecify;

    exports dev.wavesmith.isa to
            dev.wavesmith.amdgpu,
            dev.wavesmith.api,
            dev.wavesmith.cli,
            dev.wavesmith.debugview,
            dev.wavesmith.execution;
    exports dev.wavesmith.isa.encoding to
            dev.wavesmith.amdgpu,
            dev.wavesmith.api,
            dev.wavesmith.cli,
            dev.wavesmith.debugview,
            dev.wavesmith.execution;
    exports dev.wavesmith.isa.syntax to
            dev.wavesmith.amdgpu,
            dev.wavesmith.api,
            dev.wavesmith.cli,
            dev.wavesmith.debugview,
            dev.wavesmith.execution;
}
