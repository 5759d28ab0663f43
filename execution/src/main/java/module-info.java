import org.jspecify.annotations.NullMarked;

/** Runs kernels: the IR interpreter, the AMDGPU emulator, and what they share with the drivers. */
@NullMarked
@SuppressWarnings("module") // The modules that it exports to are built later.
module dev.wavesmith.execution {
    requires dev.wavesmith.binary;
    requires dev.wavesmith.builtins;
    requires transitive dev.wavesmith.ir;
    requires transitive dev.wavesmith.isa;
    requires static transitive org.jspecify;

    exports dev.wavesmith.execution.arithmetic to
            dev.wavesmith.cli;
    exports dev.wavesmith.execution.check to
            dev.wavesmith.api;
    exports dev.wavesmith.execution.device to
            dev.wavesmith.api,
            dev.wavesmith.cli,
            dev.wavesmith.drivers;
    exports dev.wavesmith.execution.emulator to
            dev.wavesmith.api,
            dev.wavesmith.cli;
    exports dev.wavesmith.execution.emulator.state to
            dev.wavesmith.api,
            dev.wavesmith.cli;
    exports dev.wavesmith.execution.fault to
            dev.wavesmith.api,
            dev.wavesmith.cli,
            dev.wavesmith.drivers;
    exports dev.wavesmith.execution.fuzz to
            dev.wavesmith.cli;
    exports dev.wavesmith.execution.image to
            dev.wavesmith.api,
            dev.wavesmith.cli,
            dev.wavesmith.drivers;
    exports dev.wavesmith.execution.interpreter to
            dev.wavesmith.api;
    exports dev.wavesmith.execution.memory to
            dev.wavesmith.api,
            dev.wavesmith.cli,
            dev.wavesmith.drivers;
}
