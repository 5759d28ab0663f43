package dev.wavesmith.amdgpu.compiler.interlock;

import static dev.wavesmith.amdgpu.compiler.interlock.HazardWindow.CLEAR;
import static dev.wavesmith.amdgpu.compiler.interlock.HazardWindow.HAZARD;

import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.Format;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.Unit;
import dev.wavesmith.amdgpu.isa.Variant;

/**
 * From gfx11 on, a read of an attribute writes its VGPR without regard to the instructions that still use it. Its own
 * fields say how many of those may be outstanding, and this sets them as high as is safe.
 */
final class AttributeHazards {
    /** The count that waits for no VALU instruction. */
    private static final int ANY_VALUS = 15;

    /** In a probe's state: a transcendental lies between, so that VALU instructions may finish out of order. */
    private static final int OUT_OF_ORDER = 0x10;

    private final Target target;
    private final HazardWindow window;
    private boolean crossesTranscendental;

    AttributeHazards(Target target, HazardWindow window) {
        this.target = target;
        this.window = window;
    }

    /** Whether the instruction has a wait for the counter of exports built in. */
    static boolean waitsForExports(MachineInstruction instruction, Target target) {
        return instruction.opcode().variant(target.gpu()) instanceof Variant variant
                && variant.format() == Format.VINTERP;
    }

    void fixBefore(MachineInstruction next) {
        if (next.unit() != Unit.LDS_DIRECT || !target.has(Feature.HAZARD_LDS_DIRECT)) {
            return;
        }
        Registers result = next.registers(0);
        next.set(Field.WAIT_VDST, valusSinceUse(result));
        boolean waits = overtakesMemory(result);
        if (target.has(Feature.SPLIT_WAIT_COUNTERS)) {
            next.set(Field.WAIT_VSRC, waits ? 0 : 1);
        } else if (waits) {
            window.insert(AluWait.of(AluWait.MEMORY_SOURCES), next);
        }
    }

    private int valusSinceUse(Registers result) {
        crossesTranscendental = false;
        int count = window.search((earlier, state) -> {
            boolean isValu = earlier.unit() == Unit.VALU;
            int order = earlier.is(Flag.TRANSCENDENTAL) ? OUT_OF_ORDER : state & OUT_OF_ORDER;
            if (earlier.is(Flag.CALL) || (isValu && uses(earlier, result))) {
                crossesTranscendental |= order != 0 || !isValu;
                return HAZARD;
            } else if (!isValu) {
                return ForwardingHazards.drainsVectorAlu(earlier) ? CLEAR : state;
            }
            return (state & ANY_VALUS) + 1 == ANY_VALUS ? CLEAR : (state + 1) | order;
        });
        return crossesTranscendental ? 0 : Math.min(count, ANY_VALUS);
    }

    private boolean overtakesMemory(Registers result) {
        return window.finds((earlier, state) -> {
            Unit unit = earlier.unit();
            if (earlier.is(Flag.CALL) || ((unit == Unit.LDS || unit.isVectorMemory()) && uses(earlier, result))) {
                return HAZARD;
            }
            return unit == Unit.VALU || unit == Unit.EXPORT || AluWait.waitsFor(AluWait.MEMORY_SOURCES, earlier)
                    ? CLEAR
                    : state;
        });
    }

    private static boolean uses(MachineInstruction instruction, Registers registers) {
        return instruction.reads(registers)
                || instruction.writes(registers)
                || (instruction.second() instanceof MachineInstruction second && uses(second, registers));
    }
}
