import org.jspecify.annotations.NullMarked;

/** Source files, diagnostics and limits, which every other module shares. */
@NullMarked
module dev.wavesmith.base {
    requires static transitive org.jspecify;

    exports dev.wavesmith.base;
    exports dev.wavesmith.base.input to
            dev.wavesmith.amdgpu.compiler,
            dev.wavesmith.amdgpu.emulator,
            dev.wavesmith.amdgpu.isa,
            dev.wavesmith.api,
            dev.wavesmith.binary,
            dev.wavesmith.cli,
            dev.wavesmith.codegen,
            dev.wavesmith.ir,
            dev.wavesmith.optimizer,
            dev.wavesmith.spirv,
            dev.wavesmith.testkit;
    exports dev.wavesmith.base.work to
            dev.wavesmith.api,
            dev.wavesmith.cli,
            dev.wavesmith.ir;
}
