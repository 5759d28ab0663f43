package dev.wavesmith.amdgpu.compiler.select;

import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Value;
import org.jspecify.annotations.Nullable;

/** What the selectors of all families share: the function's state, and the questions that they ask of operands. */
abstract class Selector {
    final Selection selection;
    final MachineBuilder builder;
    final Values values;
    final Target target;

    Selector(Selection selection) {
        this.selection = selection;
        this.builder = selection.builder();
        this.values = selection.values();
        this.target = selection.target();
    }

    final boolean isWide(Value value) {
        return values.dwordCount(value.type()) == 2;
    }

    /** Whether the scalar unit can have all of an instruction's operands, or a call's arguments. */
    final boolean hasScalarOperands(Instruction instruction) {
        int count = instruction.is(Opcode.CALL) ? instruction.argumentCount() : instruction.operandCount();
        for (int index = 0; index < count; index++) {
            if (!values.isScalar(instruction.operand(index))) {
                return false;
            }
        }
        return true;
    }

    /** The instruction that computes {@code value}, if folding it into its one user, here, leaves it unused. */
    final @Nullable Instruction foldable(Value value, Opcode opcode) {
        return value instanceof Instruction instruction
                        && instruction.is(opcode)
                        && instruction.hasOneUse()
                        && instruction.block() == selection.block()
                ? instruction
                : null;
    }

    final @Nullable Instruction foldable(Value value, Intrinsic intrinsic) {
        return value.is(intrinsic) ? foldable(value, Opcode.CALL) : null;
    }

    /** An argument that the intrinsic requires to be a constant. */
    final int immediate(Instruction call, int argument) {
        if (!(call.operand(argument) instanceof ConstantInt constant)) {
            throw builder.error(
                    "argument " + (argument + 1) + " of " + call.callee().name() + " must be a constant");
        }
        return (int) constant.unsignedValue();
    }

    /** A float, with any negations and absolute values around it turned into modifiers. */
    final Source source(Value value) {
        boolean isNegated = false;
        boolean isAbsolute = false;
        Value inner = value;
        while (inner.is(Opcode.FNEG) || inner.is(Intrinsic.FABS)) {
            isNegated ^= inner.is(Opcode.FNEG) && !isAbsolute;
            isAbsolute |= inner.is(Intrinsic.FABS);
            inner = ((Instruction) inner).operand(0);
        }
        return new Source(values.get(inner), isNegated, isAbsolute);
    }

    /** Applies an instruction to IR values, with modifiers where it takes them. */
    final Registers compute(GpuOpcode opcode, Value... operands) {
        return builder.add(prepare(opcode, operands)).registers(0);
    }

    final MachineInstruction prepare(GpuOpcode opcode, Value... operands) {
        Source[] sources = new Source[operands.length];
        for (int index = 0; index < sources.length; index++) {
            boolean takesModifiers =
                    opcode.operand(opcode.resultCount() + index).takesModifiers();
            sources[index] = takesModifiers ? source(operands[index]) : Source.of(values.get(operands[index]));
        }
        return prepare(opcode, sources);
    }

    final Registers compute(GpuOpcode opcode, Source... sources) {
        return builder.add(prepare(opcode, sources)).registers(0);
    }

    final MachineInstruction prepare(GpuOpcode opcode, Source... sources) {
        Operand[] operands = new Operand[sources.length];
        int negated = 0;
        int absolute = 0;
        for (int index = 0; index < sources.length; index++) {
            operands[index] = sources[index].operand();
            negated |= sources[index].isNegated() ? 1 << index : 0;
            absolute |= sources[index].isAbsolute() ? 1 << index : 0;
        }
        MachineInstruction instruction = builder.prepare(opcode, operands);
        return (negated | absolute) == 0
                ? instruction
                : instruction.set(Field.NEG, negated).set(Field.ABS, absolute);
    }
}
