package dev.wavesmith.amdgpu.emulator.semantics;

import dev.wavesmith.amdgpu.emulator.state.Surroundings;
import dev.wavesmith.amdgpu.emulator.state.WaveRegisters;
import dev.wavesmith.amdgpu.isa.ExportTargets;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.GpuInstruction;
import dev.wavesmith.amdgpu.isa.Register;
import dev.wavesmith.amdgpu.isa.Target;
import org.jspecify.annotations.Nullable;

/** The instructions by which a shader meets its {@link Surroundings}. All others mean what they do in a kernel. */
public final class ShaderSemantics {
    private static final String COMPONENTS = "xyzw";
    private static final int DEALLOCATE_VGPRS = 3;

    private final Surroundings surroundings;
    private final ShaderMemorySemantics memory;
    private final Attributes attributes;
    private final Rays rays;
    private final SharedCounters counters;

    public ShaderSemantics(Surroundings surroundings) {
        this.surroundings = surroundings;
        memory = new ShaderMemorySemantics(surroundings);
        attributes = new Attributes(surroundings);
        rays = new Rays(surroundings);
        counters = new SharedCounters(surroundings);
    }

    public WaveAction of(GpuInstruction instruction, Target target) {
        WaveOperands operands = new WaveOperands(instruction, target);
        WaveAction action = switch (instruction.opcode()) {
            case IMAGE_BVH_INTERSECT_RAY, IMAGE_BVH64_INTERSECT_RAY -> rays.intersect(operands);
            case IMAGE_BVH_DUAL_INTERSECT_RAY, IMAGE_BVH8_INTERSECT_RAY -> rays.intersect(operands);
            case DS_BVH_STACK_RTN_B32, DS_BVH_STACK_PUSH8_POP1_RTN_B32, DS_BVH_STACK_PUSH8_POP2_RTN_B64 ->
                rays.pushAndPop(operands);
            case DS_ORDERED_COUNT -> counters.orderedCount(operands);
            case DS_ADD_GS_REG_RTN, DS_SUB_GS_REG_RTN -> counters.streamRegister(operands);
            case DS_GWS_INIT, DS_GWS_BARRIER, DS_GWS_SEMA_V, DS_GWS_SEMA_P, DS_GWS_SEMA_BR, DS_GWS_SEMA_RELEASE_ALL ->
                counters.synchronization(operands);
            case DS_APPEND, DS_CONSUME -> counters.appendOrConsume(operands);
            case GLOBAL_ATOMIC_ORDERED_ADD_B64 -> counters.orderedAdd(operands, memory.pointer(operands));
            case S_SENDMSG -> message(operands);
            case S_WAIT_EVENT -> _ -> surroundings.record("wait for event", operands.constant(0));
            default -> ofUnit(operands);
        };
        return action != null ? action : Semantics.of(instruction, target);
    }

    private @Nullable WaveAction ofUnit(WaveOperands operands) {
        return switch (operands.opcode().unit()) {
            case EXPORT -> export(operands);
            case SMEM, BUFFER, GLOBAL, FLAT -> operands.opcode().accessesMemory() ? memory.of(operands) : null;
            case IMAGE -> new Textures(surroundings, operands).action();
            case VALU, LDS_DIRECT -> attributes.of(operands);
            case LDS -> memory.inGds(operands);
            default -> null;
        };
    }

    private WaveAction export(WaveOperands operands) {
        String name = "export "
                + ExportTargets.name(operands.constant(0), operands.target().gpu());
        int step = operands.get(Field.COMPRESSED) != 0 ? 2 : 1;
        return wave -> {
            if (operands.get(Field.DONE) != 0 && (wave.exec() != 0 || operands.constant(0) <= ExportTargets.NULL)) {
                surroundings.record("done", 1);
            }
            for (int component = 0; component < COMPONENTS.length(); component += step) {
                if (operands.sourceOperand(1 + component) instanceof Register source) {
                    String what = name + "." + COMPONENTS.substring(component, component + step) + " lane ";
                    for (long lanes = wave.exec(); lanes != 0; lanes &= lanes - 1) {
                        int lane = Long.numberOfTrailingZeros(lanes);
                        surroundings.record(what + lane, wave.vector(source.index())[lane]);
                    }
                }
            }
        };
    }

    /** Giving registers back is the compiler's own idea. */
    private WaveAction message(WaveOperands operands) {
        int message = operands.constant(0);
        if (message == DEALLOCATE_VGPRS && operands.target().has(Feature.DEALLOCATE_VGPRS)) {
            return _ -> {};
        }
        return wave -> {
            surroundings.record("message", message);
            surroundings.record("message m0", wave.scalar(WaveRegisters.M0));
        };
    }
}
