import org.jspecify.annotations.NullMarked;

/** The SPIR-V back end. */
@NullMarked
module dev.wavesmith.spirv {
    requires dev.wavesmith.codegen;
    requires dev.wavesmith.base;
    requires dev.wavesmith.builtins;
    requires dev.wavesmith.ir;
    requires dev.wavesmith.optimizer;
    requires static org.jspecify;

    exports dev.wavesmith.spirv to
            dev.wavesmith.api;
    exports dev.wavesmith.spirv.format to
            dev.wavesmith.api,
            dev.wavesmith.drivers;
    exports dev.wavesmith.spirv.grammar to
            dev.wavesmith.drivers;
    exports dev.wavesmith.spirv.reflection to
            dev.wavesmith.drivers;
}
