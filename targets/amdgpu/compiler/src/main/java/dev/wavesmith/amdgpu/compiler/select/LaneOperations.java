package dev.wavesmith.amdgpu.compiler.select;

import static dev.wavesmith.amdgpu.isa.GpuOpcode.DS_SWIZZLE_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_READFIRSTLANE_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_READLANE_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_WRITELANE_B32;

import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.OperandRules;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;

/** Selects the intrinsics that move values between the lanes of a wave. */
final class LaneOperations extends Selector {
    LaneOperations(Selection selection) {
        super(selection);
    }

    void ballot(Instruction call) {
        asInteger(call, selection.comparisons().activeLanes(call.operand(0)));
    }

    Operand asMask(Value bits) {
        return values.in(Bank.SGPR, Values.resize(values.dwords(bits), target.laneMaskDwords()));
    }

    Operand swizzle(Instruction call) {
        return builder.add(prepare(DS_SWIZZLE_B32, call.operand(0)).set(Field.OFFSET, immediate(call, 1)))
                .operand(0);
    }

    void read(Instruction call) {
        Operand[] dwords = values.dwords(call.operand(0)).clone();
        for (int dword = 0; dword < dwords.length; dword++) {
            if (OperandRules.isVgpr(dwords[dword])) {
                dwords[dword] = call.is(Intrinsic.AMDGCN_READLANE)
                        ? builder.compute(V_READLANE_B32, dwords[dword], values.low(call.operand(1)))
                        : builder.compute(V_READFIRSTLANE_B32, dwords[dword]);
            }
        }
        values.defineParts(call, dwords);
    }

    /** The lane number goes through M0, which does not count on the constant bus. */
    Operand write(Instruction call) {
        Registers value = values.in(Bank.SGPR, call.operand(0));
        Operand lane = values.low(call.operand(1));
        if (lane instanceof Bits constant) {
            lane = Bits.of((int) constant.value() & (target.waveSize() - 1));
        } else {
            builder.setM0(lane);
            lane = Registers.M0;
        }
        return builder.compute(V_WRITELANE_B32, value, lane, values.low(call.operand(2)));
    }

    void compare(Instruction call) {
        Predicate predicate = Predicate.ofCode(immediate(call, 2));
        Type type = call.operand(0).type();
        if (predicate == null || predicate.isFloat() != type.isFloat()) {
            values.defineParts(call);
        } else if (type.bits() < Short.SIZE) {
            throw selection.cannotSelect(call);
        } else {
            asInteger(call, selection.comparisons().compareVectors(predicate, call.operand(0), call.operand(1)));
        }
    }

    private void asInteger(Instruction call, Operand mask) {
        values.defineParts(
                call, Values.resize(Values.split(mask, target.laneMaskDwords()), values.dwordCount(call.type())));
    }
}
