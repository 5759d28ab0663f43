import org.jspecify.annotations.NullMarked;

/** The emulator of Intel's Xe2 GPUs. */
@NullMarked
module dev.wavesmith.intel.emulator {
    requires dev.wavesmith.run.device;
    requires dev.wavesmith.intel.isa;
    requires dev.wavesmith.binary;
    requires dev.wavesmith.base;
    requires static org.jspecify;

    exports dev.wavesmith.intel.emulator to
            dev.wavesmith.api;
}
