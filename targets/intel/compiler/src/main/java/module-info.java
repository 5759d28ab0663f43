import org.jspecify.annotations.NullMarked;

/** The back end for Intel's Xe2 GPUs. */
@NullMarked
module dev.wavesmith.intel.compiler {
    requires dev.wavesmith.optimizer;
    requires dev.wavesmith.ir;
    requires dev.wavesmith.intel.isa;
    requires dev.wavesmith.codegen;
    requires dev.wavesmith.builtins;
    requires dev.wavesmith.binary;
    requires dev.wavesmith.base;
    requires static org.jspecify;

    exports dev.wavesmith.intel.compiler to
            dev.wavesmith.api;
}
