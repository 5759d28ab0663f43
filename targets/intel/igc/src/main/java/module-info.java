import org.jspecify.annotations.NullMarked;

/** The passes with which Intel's graphics compiler (IGC) lowers OpenCL builtins, and the metadata that they share. */
@NullMarked
module dev.wavesmith.intel.igc {
    requires dev.wavesmith.base;
    requires dev.wavesmith.ir;
    requires static org.jspecify;

    exports dev.wavesmith.intel.igc to
            dev.wavesmith.cli;
    exports dev.wavesmith.intel.igc.passes to
            dev.wavesmith.cli;
}
