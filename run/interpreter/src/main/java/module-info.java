import org.jspecify.annotations.NullMarked;

/** The IR interpreter. */
@NullMarked
module dev.wavesmith.run.interpreter {
    requires dev.wavesmith.base;
    requires dev.wavesmith.builtins;
    requires dev.wavesmith.ir;
    requires dev.wavesmith.run.device;
    requires static org.jspecify;

    exports dev.wavesmith.run.interpreter to
            dev.wavesmith.api,
            dev.wavesmith.run.check;
    exports dev.wavesmith.run.interpreter.machine to
            dev.wavesmith.run.check;
    exports dev.wavesmith.run.interpreter.opencl to
            dev.wavesmith.run.check;
}
