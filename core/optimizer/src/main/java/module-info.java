import org.jspecify.annotations.NullMarked;

/** The transforms of IR that do not depend on a target, and the legalizations that targets share. */
@NullMarked
module dev.wavesmith.optimizer {
    requires dev.wavesmith.base;
    requires dev.wavesmith.ir;
    requires static org.jspecify;

    exports dev.wavesmith.optimizer to
            dev.wavesmith.amdgpu.compiler,
            dev.wavesmith.cli,
            dev.wavesmith.intel.compiler,
            dev.wavesmith.spirv;
    exports dev.wavesmith.optimizer.analysis to
            dev.wavesmith.amdgpu.compiler,
            dev.wavesmith.api,
            dev.wavesmith.cli,
            dev.wavesmith.codegen,
            dev.wavesmith.intel.compiler,
            dev.wavesmith.spirv;
    exports dev.wavesmith.optimizer.combine to
            dev.wavesmith.amdgpu.compiler,
            dev.wavesmith.intel.compiler;
    exports dev.wavesmith.optimizer.controlflow to
            dev.wavesmith.amdgpu.compiler,
            dev.wavesmith.intel.compiler,
            dev.wavesmith.spirv;
    exports dev.wavesmith.optimizer.fold to
            dev.wavesmith.amdgpu.compiler,
            dev.wavesmith.cli,
            dev.wavesmith.spirv;
    exports dev.wavesmith.optimizer.interprocedural to
            dev.wavesmith.amdgpu.compiler,
            dev.wavesmith.intel.compiler,
            dev.wavesmith.spirv;
    exports dev.wavesmith.optimizer.legalize to
            dev.wavesmith.amdgpu.compiler,
            dev.wavesmith.intel.compiler,
            dev.wavesmith.spirv;
    exports dev.wavesmith.optimizer.loop to
            dev.wavesmith.amdgpu.compiler,
            dev.wavesmith.intel.compiler;
    exports dev.wavesmith.optimizer.memory to
            dev.wavesmith.amdgpu.compiler,
            dev.wavesmith.intel.compiler,
            dev.wavesmith.spirv;
    exports dev.wavesmith.optimizer.redundancy to
            dev.wavesmith.amdgpu.compiler,
            dev.wavesmith.intel.compiler,
            dev.wavesmith.spirv;
}
