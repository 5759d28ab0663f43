import org.jspecify.annotations.NullMarked;

/** The {@code wavesmith} command, and the tools with LLVM's names. */
@NullMarked
module dev.wavesmith.cli {
    requires dev.wavesmith.amdgpu;
    requires dev.wavesmith.api;
    requires dev.wavesmith.base;
    requires dev.wavesmith.binary;
    requires dev.wavesmith.debugview;
    requires dev.wavesmith.execution;
    requires dev.wavesmith.intel;
    requires dev.wavesmith.ir;
    requires dev.wavesmith.isa;
    requires dev.wavesmith.optimizer;
    requires dev.wavesmith.testkit;
    requires static org.jspecify;
}
