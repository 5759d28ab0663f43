import org.jspecify.annotations.NullMarked;

/** The AMDGPU back end: from LLVM IR to assembly, relocatable objects and loadable code objects. */
@NullMarked
@SuppressWarnings("module")
module dev.wavesmith.amdgpu {
    requires static org.jspecify;
    requires dev.wavesmith.base;
    requires dev.wavesmith.binary;
    requires dev.wavesmith.builtins;
    requires dev.wavesmith.ir;
    requires dev.wavesmith.isa;
    requires dev.wavesmith.optimizer;

    exports dev.wavesmith.amdgpu.abi to
            dev.wavesmith.api;
    exports dev.wavesmith.amdgpu.emit to
            dev.wavesmith.api;
    exports dev.wavesmith.amdgpu to
            dev.wavesmith.api;
    exports dev.wavesmith.amdgpu.report to
            dev.wavesmith.api;
    exports dev.wavesmith.amdgpu.mir to
            dev.wavesmith.api;
    exports dev.wavesmith.amdgpu.mir.text to
            dev.wavesmith.api;
    exports dev.wavesmith.amdgpu.assembler to
            dev.wavesmith.cli;
}
