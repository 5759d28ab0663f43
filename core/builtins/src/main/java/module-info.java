import org.jspecify.annotations.NullMarked;

/** The OpenCL C builtins, for every target. */
@NullMarked
module dev.wavesmith.builtins {
    requires dev.wavesmith.ir;
    requires static org.jspecify;

    exports dev.wavesmith.builtins to
            dev.wavesmith.amdgpu.compiler,
            dev.wavesmith.api,
            dev.wavesmith.intel.compiler,
            dev.wavesmith.run.check,
            dev.wavesmith.run.interpreter,
            dev.wavesmith.spirv;
    exports dev.wavesmith.builtins.friendly to
            dev.wavesmith.amdgpu.compiler,
            dev.wavesmith.intel.compiler,
            dev.wavesmith.run.interpreter,
            dev.wavesmith.spirv;
    exports dev.wavesmith.builtins.library to
            dev.wavesmith.amdgpu.compiler,
            dev.wavesmith.intel.compiler,
            dev.wavesmith.spirv;
}
