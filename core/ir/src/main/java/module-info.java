import org.jspecify.annotations.NullMarked;

/** LLVM IR: its model, its text form, its rules, and the analyses and pass runner that transforms share. */
@NullMarked
module dev.wavesmith.ir {
    requires transitive dev.wavesmith.base;
    requires static org.jspecify;

    exports dev.wavesmith.ir.internal to
            dev.wavesmith.amdgpu.compiler,
            dev.wavesmith.builtins,
            dev.wavesmith.codegen,
            dev.wavesmith.intel.compiler,
            dev.wavesmith.intel.igc,
            dev.wavesmith.optimizer,
            dev.wavesmith.run.check,
            dev.wavesmith.run.interpreter,
            dev.wavesmith.spirv;
    exports dev.wavesmith.ir.bitcode to
            dev.wavesmith.cli;
    exports dev.wavesmith.ir;
    exports dev.wavesmith.ir.analysis to
            dev.wavesmith.amdgpu.compiler,
            dev.wavesmith.intel.compiler,
            dev.wavesmith.optimizer,
            dev.wavesmith.run.check,
            dev.wavesmith.run.interpreter,
            dev.wavesmith.spirv;
    exports dev.wavesmith.ir.link to
            dev.wavesmith.api,
            dev.wavesmith.cli;
    exports dev.wavesmith.ir.pass to
            dev.wavesmith.amdgpu.compiler,
            dev.wavesmith.api,
            dev.wavesmith.builtins,
            dev.wavesmith.cli,
            dev.wavesmith.codegen,
            dev.wavesmith.intel.compiler,
            dev.wavesmith.intel.igc,
            dev.wavesmith.optimizer,
            dev.wavesmith.spirv;
    exports dev.wavesmith.ir.text to
            dev.wavesmith.amdgpu.compiler,
            dev.wavesmith.api,
            dev.wavesmith.cli,
            dev.wavesmith.intel.compiler,
            dev.wavesmith.intel.igc,
            dev.wavesmith.run.check,
            dev.wavesmith.run.interpreter,
            dev.wavesmith.spirv;
    exports dev.wavesmith.ir.verify to
            dev.wavesmith.api,
            dev.wavesmith.cli,
            dev.wavesmith.codegen,
            dev.wavesmith.optimizer,
            dev.wavesmith.run.interpreter;
}
