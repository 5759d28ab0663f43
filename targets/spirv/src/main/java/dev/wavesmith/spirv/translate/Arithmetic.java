package dev.wavesmith.spirv.translate;

import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Undefined;
import dev.wavesmith.spirv.assemble.Id;
import dev.wavesmith.spirv.assemble.ModuleBuilder;
import dev.wavesmith.spirv.assemble.SpirvCode;
import dev.wavesmith.spirv.assemble.SpirvType;
import dev.wavesmith.spirv.assemble.Unsupported;
import dev.wavesmith.spirv.grammar.Op;
import dev.wavesmith.spirv.mapping.Opcodes;
import dev.wavesmith.spirv.mapping.ValueIds;

/** Arithmetic, comparisons and selection. On booleans, legalization has left only logic and equality. */
final class Arithmetic {
    private final ValueIds values;
    private final SpirvCode code;

    Arithmetic(ValueIds values) {
        this.values = values;
        this.code = values.code();
    }

    Id compute(Instruction instruction) {
        values.legality().require(instruction.type());
        Opcode opcode = instruction.opcode();
        Id left = values.value(instruction.operand(0));
        if (opcode == Opcode.FNEG) {
            return code.value(Op.FNegate, left.type(), left);
        }
        Op op = left.type().holdsBooleans() ? logic(opcode) : Opcodes.of(opcode);
        return code.binary(op, left, values.value(instruction.operand(1)));
    }

    private static Op logic(Opcode opcode) {
        return switch (opcode) {
            case AND -> Op.LogicalAnd;
            case OR -> Op.LogicalOr;
            case XOR -> Op.LogicalNotEqual;
            default -> throw new Unsupported("SPIR-V has no '" + opcode.keyword() + "' on booleans");
        };
    }

    Id compare(Instruction compare) {
        values.legality().require(compare.operand(0).type());
        Predicate predicate = compare.predicate();
        if (predicate == Predicate.FFALSE || predicate == Predicate.FTRUE) {
            return code.constants().number(values.typeOf(compare), predicate == Predicate.FTRUE ? 1 : 0);
        }
        if (compare.operand(0).type().isPointer()
                && !code.module().environment().isVulkan()) {
            return comparePointers(compare);
        }
        Id left = values.value(compare.operand(0));
        Id right = values.value(compare.operand(1));
        if ((predicate == Predicate.FORD || predicate == Predicate.FUNO)
                && code.module().environment().isVulkan()) {
            Id isUnordered = code.binary(Op.LogicalOr, code.test(Op.IsNan, left), code.test(Op.IsNan, right));
            return predicate == Predicate.FUNO ? isUnordered : code.test(Op.LogicalNot, isUnordered);
        }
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
        Id left = values.value(compare.operand(0));
        Id right = values.value(compare.operand(1), left.type());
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
        SpirvType type = values.typeOf(select);
        return code.select(
                values.value(select.operand(0)),
                values.value(select.operand(1), type),
                values.value(select.operand(2), type));
    }

    /** SPIR-V has no poison, so only an undefined constant needs to be pinned down. */
    Id freeze(Instruction freeze) {
        return freeze.operand(0) instanceof Undefined
                ? code.constants().zero(values.typeOf(freeze))
                : values.value(freeze.operand(0));
    }
}
