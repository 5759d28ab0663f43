package dev.wavesmith.amdgpu.compiler.select;

import static dev.wavesmith.amdgpu.compiler.mir.Absent.OFF;

import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.LaneMode;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.ExportTargets;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Selects exports. Those that follow each other are held back until the last, so that they go out together: an export
 * reads its registers late, and one that is written again in between would have to be waited for.
 */
final class Exports extends Selector {
    private static final int COMPONENTS = 4;

    private final List<MachineInstruction> heldBack = new ArrayList<>();

    Exports(Selection selection) {
        super(selection);
    }

    void select(Instruction call) {
        boolean isCompressed = call.is(Intrinsic.AMDGCN_EXP_COMPR);
        boolean hasRow = call.is(Intrinsic.AMDGCN_EXP_ROW);
        check(isCompressed, hasRow, immediate(call, 0));
        Operand[] operands = new Operand[1 + COMPONENTS];
        operands[0] = Bits.of(immediate(call, 0));
        int perRegister = isCompressed ? 2 : 1;
        for (int component = 0; component < COMPONENTS; component += perRegister) {
            boolean isEnabled = (immediate(call, 1) >> component & ((1 << perRegister) - 1)) != 0;
            Operand source = isEnabled ? register(call.operand(2 + component / perRegister)) : OFF;
            Arrays.fill(operands, 1 + component, 1 + component + perRegister, source);
        }
        int done = 2 + COMPONENTS / perRegister;
        MachineInstruction export = new MachineInstruction(GpuOpcode.EXP, operands)
                .set(Field.DONE, immediate(call, done))
                .set(Field.COMPRESSED, isCompressed ? 1 : 0)
                .setOrigin(call);
        heldBack.add(export);
        if (hasRow) {
            builder.setM0(values.low(call.operand(done + 1)));
            export.set(Field.ROW, 1).alsoReading(Registers.M0);
        } else if (!target.has(Feature.ATTRIBUTE_RING)) {
            export.set(Field.VALID_MASK, immediate(call, done + 1));
        }
        if (hasRow || !isFollowedByExport(call)) {
            for (MachineInstruction held : heldBack) {
                Instruction origin = held.origin();
                builder.append(held).setOrigin(origin).setLaneMode(LaneMode.EXACT);
            }
            heldBack.clear();
        }
    }

    private void check(boolean isCompressed, boolean hasRow, int destination) {
        if (!GpuOpcode.EXP.existsOn(target)) {
            throw builder.lacks(GpuOpcode.EXP);
        }
        if ((isCompressed || hasRow) && hasRow != target.has(Feature.ATTRIBUTE_RING)) {
            throw builder.lacks(
                    hasRow ? "exports by row" : "compressed exports",
                    gpu -> GpuOpcode.EXP.existsOn(gpu) && gpu.has(Feature.ATTRIBUTE_RING) == hasRow);
        }
        if (ExportTargets.name(destination, target.gpu()) == null) {
            throw builder.lacks(
                    "the export target " + destination,
                    gpu -> GpuOpcode.EXP.existsOn(gpu) && ExportTargets.name(destination, gpu) != null);
        }
    }

    /** Any register will do for an undefined component. */
    private Registers register(Value component) {
        Operand dword = values.dwords(component)[0];
        if (dword != OFF) {
            return builder.in(Bank.VGPR, dword, 1);
        }
        Registers any = builder.newRegisters(Bank.VGPR, 1);
        builder.copy(any, OFF);
        return any;
    }

    private static boolean isFollowedByExport(Instruction export) {
        Instruction next = export.next();
        while (next != null && next.isSpeculatable() && !next.isConvergent()) {
            next = next.next();
        }
        return next != null && (next.is(Intrinsic.AMDGCN_EXP) || next.is(Intrinsic.AMDGCN_EXP_COMPR));
    }
}
