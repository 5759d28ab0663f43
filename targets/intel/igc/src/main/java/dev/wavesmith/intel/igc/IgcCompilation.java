package dev.wavesmith.intel.igc;

import dev.wavesmith.base.Diagnostic;
import dev.wavesmith.intel.igc.metadata.IgcMetadata;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.IrModule;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** One module on its way through the passes. They change the metadata's model; only serializing changes its nodes. */
public final class IgcCompilation {
    private final IrModule module;
    private final IgcPlatform platform;
    private final IgcMetadata metadata;
    private final Consumer<String> log;
    private final List<Diagnostic> violations = new ArrayList<>();

    /** Reads the module's metadata. The log takes the lines that debugify's passes print. */
    public IgcCompilation(IrModule module, IgcPlatform platform, Consumer<String> log) {
        this.module = module;
        this.platform = platform;
        this.metadata = IgcMetadata.read(module);
        this.log = log;
    }

    public IrModule module() {
        return module;
    }

    public IgcPlatform platform() {
        return platform;
    }

    public IgcMetadata metadata() {
        return metadata;
    }

    public void log(String line) {
        log.accept(line);
    }

    /**
     * Notes an instruction that the hardware cannot run. It stays as it is, and the passes go on. This is only for the
     * errors after which IGC's tests expect a module; all others are thrown.
     */
    public void reportViolation(Instruction instruction, String message) {
        violations.add(Diagnostic.error(instruction.position(), describe(instruction.function()) + ": " + message));
    }

    public List<Diagnostic> violations() {
        return List.copyOf(violations);
    }

    /** Says where a function is, as the messages of IGC do. */
    public String describe(Function function) {
        if (metadata.isKernel(function)) {
            return "in kernel '" + function.name() + "'";
        }
        List<String> kernels = new IgcCallGraph(module)
                .reaching(function).stream()
                        .filter(metadata::isKernel)
                        .map(kernel -> "'" + kernel.name() + "'")
                        .toList();
        String callers = kernels.size() == 1 ? "by kernel " : "by kernels ";
        return "in function '" + function.name() + "' called "
                + (kernels.isEmpty() ? "indirectly" : callers + String.join(", ", kernels));
    }
}
