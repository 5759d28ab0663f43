import org.jspecify.annotations.NullMarked;

/** Object files as text for people: their machine code, and the logical view of their debug information. */
@NullMarked
module dev.wavesmith.debugview {
    requires dev.wavesmith.amdgpu.isa;
    requires dev.wavesmith.base;
    requires dev.wavesmith.binary;
    requires aircompressor;
    requires static org.jspecify;

    exports dev.wavesmith.debugview.code to
            dev.wavesmith.cli;
    exports dev.wavesmith.debugview.view to
            dev.wavesmith.cli;
}
