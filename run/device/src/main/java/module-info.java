import org.jspecify.annotations.NullMarked;

/** What every device shares: launches, arguments, memory, images and arithmetic. */
@NullMarked
module dev.wavesmith.run.device {
    requires static org.jspecify;

    exports dev.wavesmith.run.arithmetic to
            dev.wavesmith.amdgpu.emulator,
            dev.wavesmith.cli,
            dev.wavesmith.intel.emulator,
            dev.wavesmith.run.interpreter;
    exports dev.wavesmith.run.device to
            dev.wavesmith.amdgpu.emulator,
            dev.wavesmith.api,
            dev.wavesmith.cli,
            dev.wavesmith.drivers,
            dev.wavesmith.intel.emulator,
            dev.wavesmith.run.check,
            dev.wavesmith.run.interpreter;
    exports dev.wavesmith.run.fault to
            dev.wavesmith.amdgpu.emulator,
            dev.wavesmith.api,
            dev.wavesmith.cli,
            dev.wavesmith.drivers,
            dev.wavesmith.intel.emulator,
            dev.wavesmith.run.check,
            dev.wavesmith.run.interpreter;
    exports dev.wavesmith.run.hsa to
            dev.wavesmith.amdgpu.emulator,
            dev.wavesmith.run.interpreter;
    exports dev.wavesmith.run.image to
            dev.wavesmith.amdgpu.emulator,
            dev.wavesmith.api,
            dev.wavesmith.cli,
            dev.wavesmith.drivers,
            dev.wavesmith.intel.emulator,
            dev.wavesmith.run.check,
            dev.wavesmith.run.interpreter;
    exports dev.wavesmith.run.memory to
            dev.wavesmith.amdgpu.emulator,
            dev.wavesmith.api,
            dev.wavesmith.cli,
            dev.wavesmith.drivers,
            dev.wavesmith.intel.emulator,
            dev.wavesmith.run.check,
            dev.wavesmith.run.interpreter;
}
