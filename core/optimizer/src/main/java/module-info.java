import org.jspecify.annotations.NullMarked;

/** The transforms of IR that do not depend on a target, and the legalizations that targets share. */
@NullMarked
module dev.wavesmith.optimizer {
    requires dev.wavesmith.base;
    requires dev.wavesmith.ir;
    requires static org.jspecify;

    exports dev.wavesmith.optimizer;
    exports dev.wavesmith.optimizer.analysis;
    exports dev.wavesmith.optimizer.combine;
    exports dev.wavesmith.optimizer.controlflow;
    exports dev.wavesmith.optimizer.fold;
    exports dev.wavesmith.optimizer.interprocedural;
    exports dev.wavesmith.optimizer.legalize;
    exports dev.wavesmith.optimizer.loop;
    exports dev.wavesmith.optimizer.memory;
    exports dev.wavesmith.optimizer.redundancy;
}
