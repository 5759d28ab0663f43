package dev.wavesmith.amdgpu.compiler.select;

import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_MOV_B32;

import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Encoding;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.syntax.LanePatterns;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Value;
import java.util.Arrays;

/** Selects the moves of one dword between lanes that the vector unit makes by itself: DPP and {@code v_permlane}. */
final class Permutes extends Selector {
    Permutes(Selection selection) {
        super(selection);
    }

    /** {@code update.dpp}, and {@code mov.dpp}, in which the source is also what a disabled lane keeps. */
    Operand withinRows(Instruction call) {
        require(Feature.DPP);
        int source = call.is(Intrinsic.AMDGCN_UPDATE_DPP) ? 1 : 0;
        MachineInstruction move = move(call.operand(0), call.operand(source)).setEncoding(Encoding.DPP);
        int control = immediate(call, source + 1);
        if (!LanePatterns.isDppControl(control, target)) {
            throw builder.lacks(
                    "the DPP control 0x" + Integer.toHexString(control),
                    gpu -> gpu.has(Feature.DPP) && LanePatterns.isDppControl(control, Target.of(gpu)));
        }
        move.set(Field.DPP_CTRL, control)
                .set(Field.ROW_MASK, immediate(call, source + 2))
                .set(Field.BANK_MASK, immediate(call, source + 3))
                .set(Field.BOUND_CTRL, immediate(call, source + 4));
        return builder.add(move).operand(0);
    }

    Operand withinEights(Instruction call) {
        require(Feature.DPP8);
        MachineInstruction move = move(call.operand(0), call.operand(0)).setEncoding(Encoding.DPP8);
        return builder.add(move.set(Field.LANE_SELECTS, immediate(call, 1))).operand(0);
    }

    /** A lane that gets nothing keeps what its register held, so the move reads its own result. */
    private MachineInstruction move(Value kept, Value source) {
        MachineInstruction move = builder.prepare(V_MOV_B32, values.in(Bank.VGPR, source));
        values.copy(move.registers(0), values.dwords(kept));
        return move.alsoReading(move.registers(0));
    }

    /** The arguments are the old value, the source, the selectors, and two flags that go where OP_SEL would. */
    Operand permute(Instruction call, GpuOpcode opcode) {
        int flags = call.argumentCount() - 2;
        Operand[] sources = new Operand[flags];
        Arrays.setAll(sources, index -> values.low(call.operand((index + 1) % flags)));
        MachineInstruction permute = builder.prepare(opcode, sources);
        return builder.add(permute.set(Field.OP_SEL, immediate(call, flags) | immediate(call, flags + 1) << 1))
                .operand(0);
    }

    /** Rows of one register change places with rows of another, so both are read and written. */
    void swap(Instruction call, GpuOpcode opcode) {
        if (!opcode.existsOn(target)) {
            throw builder.lacks(opcode);
        }
        Registers first = builder.newRegisters(Bank.VGPR, 1);
        Registers second = builder.newRegisters(Bank.VGPR, 1);
        builder.copy(first, values.low(call.operand(0)));
        builder.copy(second, values.low(call.operand(1)));
        MachineInstruction swap = new MachineInstruction(opcode, 2, new Operand[] {first, second, first, second});
        builder.append(swap.set(Field.FETCH_INACTIVE, immediate(call, 2)).set(Field.BOUND_CTRL, immediate(call, 3)));
        values.defineParts(call, first, second);
    }

    private void require(Feature feature) {
        if (!target.has(feature)) {
            throw builder.lacks(feature.name(), gpu -> gpu.has(feature));
        }
    }
}
