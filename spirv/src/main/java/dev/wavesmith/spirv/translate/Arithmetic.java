package dev.wavesmith.spirv.translate;

import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Undefined;
import dev.wavesmith.spirv.assemble.Code;
import dev.wavesmith.spirv.assemble.Id;
import dev.wavesmith.spirv.assemble.ModuleBuilder;
import dev.wavesmith.spirv.assemble.SpirvType;
import dev.wavesmith.spirv.assemble.Unsupported;
import dev.wavesmith.spirv.grammar.Decoration;
import dev.wavesmith.spirv.grammar.FPFastMathMode;
import dev.wavesmith.spirv.grammar.Op;
import dev.wavesmith.spirv.mapping.Frame;
import dev.wavesmith.spirv.mapping.Legality;
import dev.wavesmith.spirv.mapping.Opcodes;

/** Arithmetic, comparisons and selection. On booleans, legalization has left only logic and equality. */
final class Arithmetic {
    private final Frame frame;
    private final Code code;

    Arithmetic(Frame frame) {
        this.frame = frame;
        this.code = frame.code();
    }

    Id compute(Instruction instruction) {
        Legality.require(instruction.type());
        Opcode opcode = instruction.opcode();
        Id left = frame.value(instruction.operand(0));
        if (opcode == Opcode.FNEG) {
            return code.value(Op.FNegate, left.type(), left);
        }
        Op op = left.type().holdsBooleans() ? logic(opcode) : Opcodes.of(opcode);
        Id result = code.binary(op, left, frame.value(instruction.operand(1)));
        int relaxations = opcode.isFloatBinary() ? relaxations(instruction) : 0;
        if (relaxations != 0) {
            code.module().decorate(result.number(), Decoration.FPFastMathMode, relaxations);
        }
        return result;
    }

    private static Op logic(Opcode opcode) {
        return switch (opcode) {
            case AND -> Op.LogicalAnd;
            case OR -> Op.LogicalOr;
            case XOR -> Op.LogicalNotEqual;
            default -> throw new Unsupported("SPIR-V has no '" + opcode.keyword() + "' on booleans");
        };
    }

    private static int relaxations(Instruction instruction) {
        return (instruction.has(Flags.NNAN) ? FPFastMathMode.NotNaN.value() : 0)
                | (instruction.has(Flags.NINF) ? FPFastMathMode.NotInf.value() : 0)
                | (instruction.has(Flags.NSZ) ? FPFastMathMode.NSZ.value() : 0)
                | (instruction.has(Flags.ARCP) ? FPFastMathMode.AllowRecip.value() : 0)
                | (instruction.has(Flags.FAST) ? FPFastMathMode.Fast.value() : 0);
    }

    Id compare(Instruction compare) {
        Legality.require(compare.operand(0).type());
        Predicate predicate = compare.predicate();
        if (predicate == Predicate.FFALSE || predicate == Predicate.FTRUE) {
            return code.constants().number(frame.typeOf(compare), predicate == Predicate.FTRUE ? 1 : 0);
        }
        if (compare.operand(0).type().isPointer()) {
            return comparePointers(compare);
        }
        Id left = frame.value(compare.operand(0));
        Id right = frame.value(compare.operand(1));
        if (!left.type().holdsBooleans()) {
            return code.test(Opcodes.of(predicate), left, right);
        }
        if (!predicate.isEquality()) {
            throw new Unsupported("SPIR-V cannot order booleans");
        }
        return code.test(predicate == Predicate.EQ ? Op.LogicalEqual : Op.LogicalNotEqual, left, right);
    }

    private Id comparePointers(Instruction compare) {
        ModuleBuilder module = code.module();
        Predicate predicate = compare.predicate();
        Id left = frame.value(compare.operand(0));
        Id right = frame.value(compare.operand(1), left.type());
        if (!left.type().isPointer()) {
            throw new Unsupported("SPIR-V cannot compare values of type " + left.type());
        }
        if (predicate.isEquality()
                && module.requirements().allows(Op.PtrEqual)
                && !module.environment().translatorCompatible()) {
            return code.test(predicate == Predicate.EQ ? Op.PtrEqual : Op.PtrNotEqual, left, right);
        }
        SpirvType size = code.types().size();
        return code.test(
                Opcodes.of(predicate),
                code.value(Op.ConvertPtrToU, size, left),
                code.value(Op.ConvertPtrToU, size, right));
    }

    Id select(Instruction select) {
        SpirvType type = frame.typeOf(select);
        return code.select(
                frame.value(select.operand(0)),
                frame.value(select.operand(1), type),
                frame.value(select.operand(2), type));
    }

    /** SPIR-V has no poison, so only an undefined constant needs to be pinned down. */
    Id freeze(Instruction freeze) {
        return freeze.operand(0) instanceof Undefined
                ? code.constants().zero(frame.typeOf(freeze))
                : frame.value(freeze.operand(0));
    }
}
