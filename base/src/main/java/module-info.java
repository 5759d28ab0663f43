import org.jspecify.annotations.NullMarked;

/** Source files, diagnostics and limits, which every other module shares. */
@NullMarked
module dev.wavesmith.base {
    requires static transitive org.jspecify;

    exports dev.wavesmith.base;
}
