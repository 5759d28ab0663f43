package dev.wavesmith.amdgpu.compiler.select;

import static dev.wavesmith.amdgpu.isa.GpuOpcode.LDS_DIRECT_LOAD;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.LDS_PARAM_LOAD;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_SETREG_IMM32_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_INTERP_MOV_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_INTERP_P1LL_F16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_INTERP_P1LV_F16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_INTERP_P1_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_INTERP_P2_F16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_INTERP_P2_F32;

import dev.wavesmith.amdgpu.compiler.mir.AccessedMemory;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.LaneMode;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Encoding;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.HardwareField;
import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.internal.AmdgpuSpace;

/**
 * Selects the interpolation of a pixel's attributes. Up to gfx10 the instructions read LDS themselves; after that, a load
 * spreads an attribute's three values over each quad, and they read those.
 */
final class Interpolation extends Selector {
    private static final int CHANNELS = 4;
    private static final int LAST_ATTRIBUTE = 32;
    private static final int FIRST_VERTEX = 2;
    private static final int NO_EXPORT_WAIT = 7;

    private static final Bits HALF_ROUNDING = Bits.of(HardwareField.OTHER_ROUNDING.operand());

    private static final Bits TOWARD_ZERO = Bits.of(3);

    private final Quads quads;

    Interpolation(Selection selection, Quads quads) {
        super(selection);
        this.quads = quads;
    }

    /** Sets M0 first thing in a pixel shader, which frees the argument's register and hides the wait after the move. */
    void start() {
        for (Instruction call : selection.function().calls(Interpolation::readsAttribute)) {
            if (call.operand(call.argumentCount() - 1) instanceof Argument) {
                pointAtAttributes(call);
                builder.keepOrder();
                return;
            }
        }
    }

    private static boolean readsAttribute(Intrinsic callee) {
        return callee == Intrinsic.AMDGCN_INTERP_P1
                || callee == Intrinsic.AMDGCN_INTERP_MOV
                || callee == Intrinsic.AMDGCN_LDS_PARAM_LOAD;
    }

    Operand constant(Instruction call) {
        int vertex = immediate(call, 0);
        if (vertex < 0 || vertex > FIRST_VERTEX) {
            throw builder.error("an attribute has no value " + vertex);
        }
        return single(V_INTERP_MOV_F32, call, Bits.of(vertex), attribute(call, 1));
    }

    Operand first(Instruction call) {
        Registers weight = values.in(Bank.VGPR, call.operand(0));
        Operand result = single(V_INTERP_P1_F32, call, weight, attribute(call, 1));
        if (target.has(Feature.SIXTEEN_LDS_BANKS)) {
            // The second pass reads the weight again, so the result must not take its register.
            builder.append(new MachineInstruction(GpuOpcode.BARRIER)
                    .alsoReading(weight)
                    .alsoReading((Registers) result));
        }
        return result;
    }

    Operand second(Instruction call) {
        return single(
                V_INTERP_P2_F32,
                call,
                values.in(Bank.VGPR, call.operand(1)),
                attribute(call, 2),
                values.get(call.operand(0)));
    }

    private Operand single(GpuOpcode opcode, Instruction call, Operand... sources) {
        pointAtAttributes(call);
        return builder.add(builder.prepare(opcode, sources).setEncoding(Encoding.E32))
                .operand(0);
    }

    Operand firstOfHalf(Instruction call) {
        Registers weight = values.in(Bank.VGPR, call.operand(0));
        Bits attribute = attribute(call, 1);
        if (!target.has(Feature.SIXTEEN_LDS_BANKS)) {
            return half(call, builder.prepare(V_INTERP_P1LL_F16, weight, attribute));
        }
        Operand atFirstVertex = single(V_INTERP_MOV_F32, call, Bits.of(FIRST_VERTEX), attribute);
        return half(call, builder.prepare(V_INTERP_P1LV_F16, weight, attribute, atFirstVertex));
    }

    Operand secondOfHalf(Instruction call) {
        Registers weight = values.in(Bank.VGPR, call.operand(1));
        return half(
                call,
                builder.prepare(V_INTERP_P2_F16, weight, attribute(call, 2), values.in(Bank.VGPR, call.operand(0))));
    }

    /** These are defined to round toward zero, but obey the mode. */
    private Operand half(Instruction call, MachineInstruction interpolation) {
        pointAtAttributes(call);
        builder.emit(S_SETREG_IMM32_B32, HALF_ROUNDING, TOWARD_ZERO);
        builder.add(interpolation.set(Field.HIGH, immediate(call, call.argumentCount() - 2)));
        builder.emit(S_SETREG_IMM32_B32, HALF_ROUNDING, Bits.ZERO);
        return interpolation.operand(0);
    }

    Operand load(Instruction call) {
        pointAtAttributes(call);
        MachineInstruction load = call.is(Intrinsic.AMDGCN_LDS_PARAM_LOAD)
                ? builder.prepare(LDS_PARAM_LOAD, attribute(call, 0))
                : builder.prepare(LDS_DIRECT_LOAD)
                        .setMemory(AccessedMemory.in(AmdgpuSpace.LDS, AccessedMemory.Kind.PLAIN));
        return builder.add(load).setLaneMode(quads.loadMode(call)).operand(0);
    }

    /** @param highHalves the sources that the last argument picks the high half of */
    Operand fromRegisters(Instruction call, GpuOpcode opcode, int highHalves) {
        Source[] sources = new Source[3];
        for (int index = 0; index < sources.length; index++) {
            Source folded = source(call.operand(index));
            boolean isWhole = (highHalves >> index & 1) == 0;
            sources[index] = isWhole && !folded.isAbsolute() ? folded : Source.of(values.get(call.operand(index)));
        }
        MachineInstruction interpolation = prepare(opcode, sources)
                .set(Field.WAIT_EXP, NO_EXPORT_WAIT)
                .set(Field.OP_SEL, highHalves != 0 && immediate(call, sources.length) != 0 ? highHalves : 0);
        builder.add(interpolation);
        if (quads.attributeMode() == LaneMode.QUAD) {
            interpolation.setLaneMode(LaneMode.QUAD);
        }
        return interpolation.operand(0);
    }

    private void pointAtAttributes(Instruction call) {
        builder.setM0(values.low(call.operand(call.argumentCount() - 1)));
    }

    /** The arguments are the channel, and then the attribute's number. */
    private Bits attribute(Instruction call, int first) {
        int channel = immediate(call, first);
        int number = immediate(call, first + 1);
        if (number < 0 || number > LAST_ATTRIBUTE) {
            throw builder.error("there is no attribute " + number);
        }
        return Bits.of(number * CHANNELS + (channel & (CHANNELS - 1)));
    }
}
