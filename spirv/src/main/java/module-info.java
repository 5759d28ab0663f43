import org.jspecify.annotations.NullMarked;

/** The SPIR-V back end. */
@NullMarked
@SuppressWarnings("module") // The modules exported to are built after this one.
module dev.wavesmith.spirv {
    requires static transitive org.jspecify;
    requires dev.wavesmith.builtins;
    requires transitive dev.wavesmith.ir;
    requires dev.wavesmith.optimizer;

    exports dev.wavesmith.spirv to
            dev.wavesmith.api;
    exports dev.wavesmith.spirv.format to
            dev.wavesmith.api,
            dev.wavesmith.drivers;
    exports dev.wavesmith.spirv.reflection to
            dev.wavesmith.drivers;
    exports dev.wavesmith.spirv.grammar to
            dev.wavesmith.api,
            dev.wavesmith.drivers;
}
