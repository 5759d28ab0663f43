import org.jspecify.annotations.NullMarked;

/** The AMDGPU back end: from LLVM IR to assembly, relocatable objects and loadable code objects. */
@NullMarked
module dev.wavesmith.amdgpu.compiler {
    requires dev.wavesmith.codegen;
    requires dev.wavesmith.amdgpu.isa;
    requires dev.wavesmith.base;
    requires dev.wavesmith.binary;
    requires dev.wavesmith.builtins;
    requires dev.wavesmith.ir;
    requires dev.wavesmith.optimizer;
    requires static org.jspecify;

    exports dev.wavesmith.amdgpu.compiler to
            dev.wavesmith.api;
    exports dev.wavesmith.amdgpu.compiler.abi to
            dev.wavesmith.api;
    exports dev.wavesmith.amdgpu.compiler.assembler to
            dev.wavesmith.cli;
    exports dev.wavesmith.amdgpu.compiler.emit to
            dev.wavesmith.api;
    exports dev.wavesmith.amdgpu.compiler.mir to
            dev.wavesmith.api;
    exports dev.wavesmith.amdgpu.compiler.mir.text to
            dev.wavesmith.api;
    exports dev.wavesmith.amdgpu.compiler.report to
            dev.wavesmith.api;
}
