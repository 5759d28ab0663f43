import org.jspecify.annotations.NullMarked;

/** Source files, diagnostics and limits, which every other module shares. */
@NullMarked
@SuppressWarnings("module")
module dev.wavesmith.base {
    requires static transitive org.jspecify;

    exports dev.wavesmith.base;
    exports dev.wavesmith.base.input to
            dev.wavesmith.amdgpu,
            dev.wavesmith.api,
            dev.wavesmith.binary,
            dev.wavesmith.cli,
            dev.wavesmith.execution,
            dev.wavesmith.ir,
            dev.wavesmith.isa,
            dev.wavesmith.optimizer,
            dev.wavesmith.spirv,
            dev.wavesmith.testkit;
    exports dev.wavesmith.base.work to
            dev.wavesmith.amdgpu,
            dev.wavesmith.api,
            dev.wavesmith.cli,
            dev.wavesmith.ir,
            dev.wavesmith.optimizer,
            dev.wavesmith.spirv;
}
