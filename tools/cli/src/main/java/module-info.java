import org.jspecify.annotations.NullMarked;

/** The {@code wavesmith} command, and the tools with LLVM's names. */
@NullMarked
module dev.wavesmith.cli {
    requires dev.wavesmith.amdgpu.emulator;
    requires dev.wavesmith.intel.isa;
    requires dev.wavesmith.codegen;
    requires dev.wavesmith.amdgpu.compiler;
    requires dev.wavesmith.amdgpu.isa;
    requires dev.wavesmith.api;
    requires dev.wavesmith.base;
    requires dev.wavesmith.binary;
    requires dev.wavesmith.debugview;
    requires dev.wavesmith.intel.igc;
    requires dev.wavesmith.ir;
    requires dev.wavesmith.optimizer;
    requires dev.wavesmith.run.check;
    requires dev.wavesmith.run.device;
    requires dev.wavesmith.testkit;
    requires static org.jspecify;
}
