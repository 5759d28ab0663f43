import org.jspecify.annotations.NullMarked;

/** The instructions of Intel's Xe2 GPUs, and the zebin format. */
@NullMarked
module dev.wavesmith.intel.isa {
    requires dev.wavesmith.binary;
    requires dev.wavesmith.base;
    requires static org.jspecify;

    exports dev.wavesmith.intel.isa.zebin to
            dev.wavesmith.cli,
            dev.wavesmith.intel.compiler,
            dev.wavesmith.intel.emulator;
    exports dev.wavesmith.intel.isa.syntax to
            dev.wavesmith.cli,
            dev.wavesmith.intel.compiler,
            dev.wavesmith.intel.emulator;
    exports dev.wavesmith.intel.isa.encoding to
            dev.wavesmith.intel.compiler,
            dev.wavesmith.intel.emulator;
    exports dev.wavesmith.intel.isa to
            dev.wavesmith.cli,
            dev.wavesmith.intel.compiler,
            dev.wavesmith.intel.emulator;
}
