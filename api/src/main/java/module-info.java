import org.jspecify.annotations.NullMarked;

/** Wavesmith as a library: compile, run and check kernels. */
@NullMarked
module dev.wavesmith.api {
    requires dev.wavesmith.binary;
    requires dev.wavesmith.execution;
    requires static org.jspecify;

    exports dev.wavesmith.api;

    uses dev.wavesmith.execution.device.Driver;
}
