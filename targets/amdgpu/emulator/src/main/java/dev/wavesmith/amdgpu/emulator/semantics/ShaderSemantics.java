package dev.wavesmith.amdgpu.emulator.semantics;

import dev.wavesmith.amdgpu.emulator.state.Surroundings;
import dev.wavesmith.amdgpu.emulator.state.WaveRegisters;
import dev.wavesmith.amdgpu.isa.ExportTargets;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.GpuInstruction;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Register;
import dev.wavesmith.amdgpu.isa.Target;

/** The instructions by which a shader meets its {@link Surroundings}. All others mean what they do in a kernel. */
public final class ShaderSemantics {
    private static final String COMPONENTS = "xyzw";
    private static final int DEALLOCATE_VGPRS = 3;

    private final Surroundings surroundings;
    private final ShaderMemorySemantics memory;
    private final Attributes attributes;

    public ShaderSemantics(Surroundings surroundings) {
        this.surroundings = surroundings;
        memory = new ShaderMemorySemantics(surroundings);
        attributes = new Attributes(surroundings);
    }

    public WaveAction of(GpuInstruction instruction, Target target) {
        WaveOperands operands = new WaveOperands(instruction, target);
        WaveAction action = switch (instruction.opcode().unit()) {
            case EXPORT -> export(operands);
            case SMEM, BUFFER, GLOBAL, FLAT -> instruction.opcode().accessesMemory() ? memory.of(operands) : null;
            case IMAGE -> new Textures(surroundings, operands).action();
            case VALU, LDS_DIRECT -> attributes.of(operands);
            case LDS -> memory.inGds(operands);
            default -> instruction.opcode() == GpuOpcode.S_SENDMSG ? message(operands) : null;
        };
        return action != null ? action : Semantics.of(instruction, target);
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
