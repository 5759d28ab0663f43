import org.jspecify.annotations.NullMarked;

/** LLVM IR: its model, its text form, its rules, and the analyses and pass runner that transforms share. */
@NullMarked
module dev.wavesmith.ir {
    requires transitive dev.wavesmith.base;

    exports dev.wavesmith.ir;
    exports dev.wavesmith.ir.analysis to
            dev.wavesmith.optimizer,
            dev.wavesmith.builtins,
            dev.wavesmith.amdgpu,
            dev.wavesmith.spirv,
            dev.wavesmith.intel,
            dev.wavesmith.execution,
            dev.wavesmith.api,
            dev.wavesmith.cli;
    exports dev.wavesmith.ir.link to
            dev.wavesmith.optimizer,
            dev.wavesmith.builtins,
            dev.wavesmith.api,
            dev.wavesmith.cli;
    exports dev.wavesmith.ir.pass to
            dev.wavesmith.optimizer,
            dev.wavesmith.builtins,
            dev.wavesmith.amdgpu,
            dev.wavesmith.spirv,
            dev.wavesmith.intel,
            dev.wavesmith.execution,
            dev.wavesmith.api,
            dev.wavesmith.cli;
    exports dev.wavesmith.ir.text to
            dev.wavesmith.optimizer,
            dev.wavesmith.builtins,
            dev.wavesmith.amdgpu,
            dev.wavesmith.spirv,
            dev.wavesmith.intel,
            dev.wavesmith.execution,
            dev.wavesmith.api,
            dev.wavesmith.cli;
    exports dev.wavesmith.ir.verify to
            dev.wavesmith.optimizer,
            dev.wavesmith.builtins,
            dev.wavesmith.amdgpu,
            dev.wavesmith.spirv,
            dev.wavesmith.intel,
            dev.wavesmith.execution,
            dev.wavesmith.api,
            dev.wavesmith.cli;
}
