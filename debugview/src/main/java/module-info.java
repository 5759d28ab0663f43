import org.jspecify.annotations.NullMarked;

/** Object files as text for people: their machine code, and the logical view of their debug information. */
@NullMarked
@SuppressWarnings("module")
module dev.wavesmith.debugview {
    requires dev.wavesmith.base;
    requires dev.wavesmith.binary;
    requires dev.wavesmith.isa;
    requires static transitive org.jspecify;

    exports dev.wavesmith.debugview.code to
            dev.wavesmith.api,
            dev.wavesmith.cli;
    exports dev.wavesmith.debugview.view to
            dev.wavesmith.api,
            dev.wavesmith.cli;
}
