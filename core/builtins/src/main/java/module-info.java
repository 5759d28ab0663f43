import org.jspecify.annotations.NullMarked;

/** The OpenCL C builtins, for every target. */
@NullMarked
module dev.wavesmith.builtins {
    requires dev.wavesmith.ir;
    requires static org.jspecify;

    exports dev.wavesmith.builtins;
    exports dev.wavesmith.builtins.friendly;
    exports dev.wavesmith.builtins.library;
}
