import org.jspecify.annotations.NullMarked;

/** Wavesmith as a library: compile, run and check kernels. */
@NullMarked
@SuppressWarnings("module")
module dev.wavesmith.api {
    requires dev.wavesmith.amdgpu;
    requires dev.wavesmith.binary;
    requires dev.wavesmith.isa;
    requires dev.wavesmith.spirv;
    requires transitive dev.wavesmith.ir;
    requires dev.wavesmith.execution;
    requires static org.jspecify;

    exports dev.wavesmith.api;
    exports dev.wavesmith.api.driver to
            dev.wavesmith.cli;

    uses dev.wavesmith.execution.device.Driver;
}
