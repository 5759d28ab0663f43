import org.jspecify.annotations.NullMarked;

/** Wavesmith as a library: compile, run and check kernels. */
@NullMarked
module dev.wavesmith.api {
    requires dev.wavesmith.intel.compiler;
    requires dev.wavesmith.optimizer;
    requires dev.wavesmith.intel.emulator;
    requires dev.wavesmith.builtins;
    requires dev.wavesmith.codegen;
    requires dev.wavesmith.amdgpu.compiler;
    requires dev.wavesmith.amdgpu.emulator;
    requires dev.wavesmith.amdgpu.isa;
    requires dev.wavesmith.binary;
    requires dev.wavesmith.run.check;
    requires dev.wavesmith.run.device;
    requires dev.wavesmith.run.interpreter;
    requires dev.wavesmith.spirv;
    requires transitive dev.wavesmith.base;
    requires transitive dev.wavesmith.ir;
    requires static org.jspecify;

    exports dev.wavesmith.api;
    exports dev.wavesmith.api.driver to
            dev.wavesmith.cli;

    uses dev.wavesmith.run.device.Driver;
}
