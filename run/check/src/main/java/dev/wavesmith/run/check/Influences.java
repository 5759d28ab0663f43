package dev.wavesmith.run.check;

import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantFloat;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What decides a branch or an address, found by walking back through its operands.
 *
 * @param parameters the positions of the kernel's parameters among them
 * @param constants those that it is computed with, nearest first
 * @param comparisons the integer comparisons on the way, nearest first
 * @param isConstant whether it is the same in every launch
 */
record Influences(
        List<Integer> parameters,
        List<Constant> constants,
        List<Instruction> comparisons,
        boolean readsMemory,
        boolean isConstant) {
    /** Conditions are short; a walk that goes on is in the kernel's arithmetic, where constants suggest nothing. */
    private static final int MOST_VALUES = 96;

    static Influences of(Instruction user) {
        List<Integer> parameters = new ArrayList<>();
        List<Constant> constants = new ArrayList<>();
        List<Instruction> comparisons = new ArrayList<>();
        boolean readsMemory = false;
        boolean varies = false;
        Set<Value> seen = new HashSet<>();
        Deque<Value> pending = new ArrayDeque<>(user.operands());
        while (!pending.isEmpty() && seen.size() < MOST_VALUES) {
            Value value = pending.remove();
            if (!seen.add(value)) {
                continue;
            }
            if (value instanceof ConstantInt || value instanceof ConstantFloat) {
                constants.add((Constant) value);
            } else if (value instanceof Argument parameter) {
                varies = true;
                readsMemory |= !parameter.function().isKernel();
                if (parameter.function().isKernel()) {
                    parameters.add(parameter.index());
                }
            } else if (value instanceof Instruction instruction && !readsConstant(instruction)) {
                varies |= instruction.is(Opcode.PHI) || instruction.mayReadMemory() || isOpaqueCall(instruction);
                readsMemory |= instruction.mayReadMemory();
                if (instruction.is(Opcode.ICMP)) {
                    comparisons.add(instruction);
                }
                pending.addAll(instruction.operands());
            }
        }
        return new Influences(
                parameters, constants, comparisons, readsMemory || !pending.isEmpty(), !varies && pending.isEmpty());
    }

    private static boolean readsConstant(Instruction instruction) {
        return instruction.is(Opcode.LOAD)
                && instruction.pointer() instanceof GlobalVariable variable
                && variable.isConstant();
    }

    private static boolean isOpaqueCall(Instruction instruction) {
        return instruction.is(Opcode.CALL)
                && !instruction.intrinsic().isElementWise()
                && !instruction.is(Intrinsic.AMDGCN_WAVEFRONTSIZE);
    }
}
