import org.jspecify.annotations.NullMarked;

/** What every device shares: launches, arguments, memory, images and arithmetic. */
@NullMarked
module dev.wavesmith.run.device {
    requires static org.jspecify;

    exports dev.wavesmith.run.arithmetic;
    exports dev.wavesmith.run.device;
    exports dev.wavesmith.run.fault;
    exports dev.wavesmith.run.hsa;
    exports dev.wavesmith.run.image;
    exports dev.wavesmith.run.memory;
}
