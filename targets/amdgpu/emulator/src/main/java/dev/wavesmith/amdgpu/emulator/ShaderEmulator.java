package dev.wavesmith.amdgpu.emulator;

import dev.wavesmith.amdgpu.emulator.loader.ShaderObject;
import dev.wavesmith.amdgpu.emulator.rules.RegisterBudget;
import dev.wavesmith.amdgpu.emulator.semantics.ShaderSemantics;
import dev.wavesmith.amdgpu.emulator.state.GroupBarrier;
import dev.wavesmith.amdgpu.emulator.state.LocalTransfers;
import dev.wavesmith.amdgpu.emulator.state.Mode;
import dev.wavesmith.amdgpu.emulator.state.Surroundings;
import dev.wavesmith.amdgpu.emulator.state.Wave;
import dev.wavesmith.amdgpu.emulator.state.WaveRegisters;
import dev.wavesmith.amdgpu.emulator.state.WorkGroup;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.binary.MalformedBinaryException;
import dev.wavesmith.run.device.Extent;
import dev.wavesmith.run.device.Launch;
import dev.wavesmith.run.device.RunLimits;
import dev.wavesmith.run.fault.Fault;
import dev.wavesmith.run.hsa.Dispatch;
import java.util.List;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * Runs one wave of a graphics stage or a compute shader, amid {@link Surroundings} that a seed makes, and holds it to
 * the hardware's rules as it does a kernel. A pixel shader's lanes form quads, in which those that no primitive covers
 * have inputs too, for when it makes helpers of them.
 */
public final class ShaderEmulator {
    private static final int STACK_BYTES = 1 << 16;
    private static final int QUAD = 4;

    /** The indices of vertices and primitives stay below this. */
    private static final int INDICES = 64;

    /** Mesa's setting: denormals are flushed in single precision alone. */
    private static final int USUAL_FLOAT_MODE = 0xc0;

    /**
     * What a wave starts with. Registers that are not given follow from the seed.
     *
     * @param lanes EXEC, or null for lanes that follow from the seed too
     * @param sgprs the values of the first SGPRs
     * @param vgprs the values of the first VGPRs, lane by lane
     */
    public record Start(long seed, @Nullable Long lanes, List<Integer> sgprs, List<Integer> vgprs) {}

    private final ShaderObject code;
    private final RunLimits limits;

    private ShaderEmulator(ShaderObject code, RunLimits limits) {
        this.code = code;
        this.limits = limits;
    }

    public static ShaderEmulator load(byte[] objectFile, String features, RunLimits limits) {
        try {
            return new ShaderEmulator(new ShaderObject(objectFile, features), limits);
        } catch (MalformedBinaryException e) {
            throw new Fault(Fault.Kind.BAD_PROGRAM, String.valueOf(e.getMessage()));
        }
    }

    private int floatMode() {
        return code.floatMode() == 0 ? USUAL_FLOAT_MODE : code.floatMode();
    }

    /** Returns each exported component, message and stored dword, by a name that says which it is. */
    public SortedMap<String, Integer> run(Start start) {
        return run(start, floatMode(), true);
    }

    /** The same for the code that another is compared with: in that one's float mode, and not held to the rules. */
    public SortedMap<String, Integer> runAsReference(Start start, ShaderEmulator compared) {
        return run(start, compared.floatMode(), false);
    }

    private SortedMap<String, Integer> run(Start start, int floatMode, boolean checksRules) {
        Surroundings surroundings = new Surroundings(start.seed(), code.image(), ShaderObject.BASE);
        Target target = code.target();
        RegisterBudget budget = new RegisterBudget(target, code.vgprs(), 0, code.sgprs());
        LoadedProgram program = new LoadedProgram(code, target, budget, new ShaderSemantics(surroundings)::of);
        if (!program.contains(0)) {
            throw new Fault(Fault.Kind.BAD_PROGRAM, "the shader has no code");
        }
        Wave wave = newWave(surroundings);
        wave.setMode(Mode.of(floatMode & 0xf, floatMode >> Mode.DENORMAL_SHIFT, true, false));
        setRegisters(wave, start, surroundings);
        ComputeUnit unit = new ComputeUnit(program, _ -> List.of(wave), limits, List.of());
        (checksRules ? unit : unit.withoutRules()).run(wave.group());
        return surroundings.effects();
    }

    private Wave newWave(Surroundings surroundings) {
        Extent one = new Extent(1, 1, 1);
        Extent origin = new Extent(0, 0, 0);
        Dispatch dispatch = new Dispatch(new Launch(1, one, one, origin), List.of(), 0);
        WorkGroup group = new WorkGroup(
                origin,
                dispatch,
                ShaderObject.BASE,
                surroundings.unrecorded("local memory"),
                new LocalTransfers(0),
                new GroupBarrier());
        Wave wave = new Wave(code.target(), group, 0, code.vgprs(), STACK_BYTES);
        wave.setScalarPair(WaveRegisters.FLAT_SCRATCH, wave.scratch().base());
        return wave;
    }

    private void setRegisters(Wave wave, Start start, Surroundings surroundings) {
        for (int sgpr = 0; sgpr < code.target().capacities().addressableSgprs(); sgpr++) {
            wave.setScalar(sgpr, sgpr < start.sgprs().size() ? start.sgprs().get(sgpr) : surroundings.value(-1, sgpr));
        }
        for (int index = 0; index < code.vgprs() * wave.size(); index++) {
            int generated = code.isPixelShader()
                    ? Float.floatToRawIntBits(Math.abs(surroundings.number(-2, index)))
                    : Math.floorMod(surroundings.hash(-2, index), INDICES);
            wave.vector(index / wave.size())[index % wave.size()] =
                    index < start.vgprs().size() ? start.vgprs().get(index) : generated;
        }
        long lanes = start.lanes() != null ? start.lanes() : lanes(wave, surroundings);
        wave.setScalarPair(WaveRegisters.EXEC, lanes & -1L >>> -wave.size());
    }

    /** Any pixels of the first so many quads, or the first so many vertices. */
    private long lanes(Wave wave, Surroundings surroundings) {
        long first = -1L >>> (Long.SIZE - wave.size() + Math.floorMod(surroundings.hash(-3), wave.size() / QUAD));
        return code.isPixelShader() ? first & (surroundings.hash(-4) | surroundings.hash(-5) | 1) : first;
    }
}
