package dev.wavesmith.api.driver;

import dev.wavesmith.amdgpu.compiler.AmdgpuBackend;
import dev.wavesmith.amdgpu.emulator.Emulator;
import dev.wavesmith.base.CompileException;
import dev.wavesmith.base.input.Spelling;
import dev.wavesmith.codegen.Backend;
import dev.wavesmith.codegen.Request;
import dev.wavesmith.intel.compiler.XeBackend;
import dev.wavesmith.intel.emulator.XeEmulator;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Triple;
import dev.wavesmith.optimizer.analysis.TargetModel;
import dev.wavesmith.run.device.EmulatedDevice;
import dev.wavesmith.run.device.RunLimits;
import dev.wavesmith.run.fault.Fault;
import dev.wavesmith.spirv.SpirvBackend;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The one list of back ends and their emulators, and the choice among them. */
public final class Backends {
    /** The first of each list takes whatever the others do not, so that its messages explain a name or a file. */
    private static final List<Backend> ALL = List.of(new AmdgpuBackend(), new XeBackend(), new SpirvBackend());

    private static final List<EmulatedDevice.Loader> EMULATORS = List.of(Emulator::load, XeEmulator::load);

    private Backends() {}

    public static List<Backend> all() {
        return ALL;
    }

    /** The name of every target, with a few words on it. */
    public static Map<String, String> targets() {
        Map<String, String> targets = new LinkedHashMap<>();
        ALL.forEach(backend -> targets.putAll(backend.targets()));
        return Collections.unmodifiableMap(targets);
    }

    /** The request that {@code compile --target} makes. */
    public static Request request(String target, String features, int optimizationLevel, Request.Output output) {
        Backend.Choice choice = choose(target);
        return new Request(
                choice.triple(), true, choice.processor(), features, optimizationLevel, output, Map.of(), List.of());
    }

    /** What a name for {@code --target} stands for; it is an error if no back end knows it. */
    public static Backend.Choice choose(String target) {
        for (Backend backend : ALL.reversed()) {
            if (backend.choose(target) instanceof Backend.Choice choice) {
                return choice;
            }
            String advice = Spelling.suggestion(target, backend.targets().keySet());
            if (!advice.isEmpty()) {
                throw new CompileException("unknown target '" + target + "'" + advice);
            }
        }
        throw new CompileException("unknown target '" + target + "'");
    }

    /** The back end that compiles for a triple; it is an error if there is none. */
    public static Backend of(Triple triple) {
        if (find(triple) instanceof Backend backend) {
            return backend;
        }
        throw new CompileException("unknown target '" + triple + "'; the architecture must be amdgcn or spirv");
    }

    /** What the optimizer should know about a module's target; nothing if no back end compiles for its triple. */
    public static TargetModel model(IrModule module, String processor, String features) {
        Request request = new Request(
                module.triple(),
                false,
                processor,
                features,
                Request.DEFAULT_LEVEL,
                Request.Output.OBJECT,
                Map.of(),
                List.of());
        return find(module.triple()) instanceof Backend backend ? backend.model(module, request) : TargetModel.GENERIC;
    }

    static Triple normalize(Triple triple) {
        return find(triple) instanceof Backend backend ? backend.normalize(triple) : triple;
    }

    private static @Nullable Backend find(Triple triple) {
        for (Backend backend : ALL) {
            if (backend.compilesFor(triple)) {
                return backend;
            }
        }
        return null;
    }

    /** Loads machine code into the emulator that runs it; it is a fault if there is none. */
    public static EmulatedDevice emulate(byte[] program, RunLimits limits) {
        for (EmulatedDevice.Loader loader : EMULATORS.reversed()) {
            if (loader.load(program, limits) instanceof EmulatedDevice device) {
                return device;
            }
        }
        throw new Fault(Fault.Kind.BAD_PROGRAM, "no emulator runs this file");
    }
}
