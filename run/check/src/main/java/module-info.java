import org.jspecify.annotations.NullMarked;

/** Holds machine code against its IR, on given and on random kernels. */
@NullMarked
module dev.wavesmith.run.check {
    requires dev.wavesmith.base;
    requires dev.wavesmith.builtins;
    requires dev.wavesmith.ir;
    requires dev.wavesmith.run.device;
    requires dev.wavesmith.run.interpreter;
    requires static org.jspecify;

    exports dev.wavesmith.run.check to
            dev.wavesmith.api;
    exports dev.wavesmith.run.fuzz to
            dev.wavesmith.api,
            dev.wavesmith.cli;
}
