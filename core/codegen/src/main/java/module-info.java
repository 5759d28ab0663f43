import org.jspecify.annotations.NullMarked;

/** The interface of a back end, and what back ends share. It knows no vendor's instructions. */
@NullMarked
module dev.wavesmith.codegen {
    requires dev.wavesmith.binary;
    requires dev.wavesmith.optimizer;
    requires dev.wavesmith.ir;
    requires dev.wavesmith.base;
    requires static org.jspecify;

    exports dev.wavesmith.codegen.data to
            dev.wavesmith.amdgpu.compiler,
            dev.wavesmith.intel.compiler;
    exports dev.wavesmith.codegen.portable to
            dev.wavesmith.amdgpu.compiler,
            dev.wavesmith.intel.compiler;
    exports dev.wavesmith.codegen.flow to
            dev.wavesmith.amdgpu.compiler;
    exports dev.wavesmith.codegen.report to
            dev.wavesmith.amdgpu.compiler,
            dev.wavesmith.api,
            dev.wavesmith.cli,
            dev.wavesmith.intel.compiler,
            dev.wavesmith.spirv;
    exports dev.wavesmith.codegen to
            dev.wavesmith.amdgpu.compiler,
            dev.wavesmith.api,
            dev.wavesmith.cli,
            dev.wavesmith.intel.compiler,
            dev.wavesmith.spirv;
}
