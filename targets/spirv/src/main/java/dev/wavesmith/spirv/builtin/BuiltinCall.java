package dev.wavesmith.spirv.builtin;

import dev.wavesmith.builtins.BuiltinSignature;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Value;
import dev.wavesmith.spirv.assemble.ConstantTable;
import dev.wavesmith.spirv.assemble.Id;
import dev.wavesmith.spirv.assemble.Requirements;
import dev.wavesmith.spirv.assemble.SpirvCode;
import dev.wavesmith.spirv.assemble.SpirvType;
import dev.wavesmith.spirv.assemble.TypeDeclarations;
import dev.wavesmith.spirv.assemble.Unsupported;
import dev.wavesmith.spirv.grammar.Op;
import dev.wavesmith.spirv.mapping.FunctionState;
import org.jspecify.annotations.Nullable;

/** One call of a builtin, with its arguments as SPIR-V values. */
record BuiltinCall(FunctionState frame, Instruction instruction, BuiltinSignature signature) {
    SpirvCode code() {
        return frame.code();
    }

    TypeDeclarations types() {
        return code().types();
    }

    ConstantTable constants() {
        return code().constants();
    }

    Requirements requirements() {
        return code().module().requirements();
    }

    SpirvType resultType() {
        return frame.typeOf(instruction);
    }

    int count() {
        return instruction.argumentCount();
    }

    Value source(int index) {
        expect(index >= 0 && index < count());
        return instruction.operand(index);
    }

    Id argument(int index) {
        return frame.value(source(index));
    }

    Id argument(int index, SpirvType type) {
        return frame.value(source(index), type);
    }

    /** The arguments from {@code first} on. */
    Id[] argumentsFrom(int first) {
        Id[] ids = new Id[count() - first];
        for (int index = 0; index < ids.length; index++) {
            ids[index] = argument(first + index);
        }
        return ids;
    }

    /** An integer argument, widened or narrowed to a type. */
    Id integer(int index, SpirvType type) {
        return source(index) instanceof ConstantInt constant
                ? constants().number(type, constant.unsignedValue())
                : code().resize(argument(index), type);
    }

    /** An argument that is true unless it is zero. */
    Id predicate(int index) {
        if (source(index) instanceof ConstantInt constant) {
            return constants().number(types().bool(), constant.isZero() ? 0 : 1);
        }
        Id value = argument(index);
        expect(value.type().holdsBooleans() || value.type().holdsIntegers());
        return code().truth(value);
    }

    Id pointerTo(SpirvType pointee, int index) {
        return frame.pointerTo(pointee, source(index));
    }

    /** An argument that SPIR-V wants as a literal. */
    int literal(int index) {
        if (source(index) instanceof ConstantInt constant) {
            return (int) constant.unsignedValue();
        }
        throw new Unsupported("argument " + (index + 1) + " of '" + signature.name() + "' must be a constant");
    }

    /** The instruction with the call's result type, or without a result if it has none. */
    @Nullable
    Id emit(Op op, Id... operands) {
        expect(op.hasType() != instruction.type().isVoid());
        if (op.hasType()) {
            return code().value(op, resultType(), operands);
        }
        code().effect(op, operands);
        return null;
    }

    /** Booleans as the call returns them: as they are, as 1 and 0, or in a vector as -1 and 0. */
    Id fromBooleans(Id booleans) {
        SpirvType type = resultType();
        expect(type.lanes() == booleans.type().lanes() && (type.holdsBooleans() || type.holdsIntegers()));
        return code().widen(booleans, type, type.isVector() ? -1 : 1);
    }

    /** Refuses a call whose types no overload has. */
    void expect(boolean condition) {
        if (!condition) {
            throw new Unsupported(
                    "the builtin '" + signature.name() + "' has no overload of type " + instruction.functionType());
        }
    }
}
