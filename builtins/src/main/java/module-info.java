import org.jspecify.annotations.NullMarked;

/** The OpenCL C builtins, for every target. */
@NullMarked
@SuppressWarnings("module") // The modules exported to are built after this one.
module dev.wavesmith.builtins {
    requires static org.jspecify;
    requires transitive dev.wavesmith.ir;

    exports dev.wavesmith.builtins.library to
            dev.wavesmith.amdgpu,
            dev.wavesmith.spirv;
    exports dev.wavesmith.builtins to
            dev.wavesmith.amdgpu,
            dev.wavesmith.execution,
            dev.wavesmith.spirv;
}
