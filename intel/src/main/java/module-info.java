import org.jspecify.annotations.NullMarked;

/** The passes with which Intel's graphics compiler (IGC) lowers OpenCL builtins, and the metadata that they share. */
@NullMarked
module dev.wavesmith.intel {
    requires dev.wavesmith.ir;
    requires static org.jspecify;

    exports dev.wavesmith.intel to
            dev.wavesmith.cli;
    exports dev.wavesmith.intel.passes to
            dev.wavesmith.cli;
}
