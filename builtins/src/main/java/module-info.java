import org.jspecify.annotations.NullMarked;

/** The OpenCL C builtins, for every target. */
@NullMarked
@SuppressWarnings("module") // The modules exported to are built after this one.
module dev.wavesmith.builtins {
    requires static org.jspecify;

    exports dev.wavesmith.builtins to
            dev.wavesmith.amdgpu,
            dev.wavesmith.execution,
            dev.wavesmith.spirv;
}
