package dev.wavesmith.builtins.friendly;

import dev.wavesmith.builtins.BuiltinSignature;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import java.util.List;

/** The call of a {@code __spirv_*} function that is being rewritten. */
final class FriendlyCall {
    final Instruction instruction;
    final BuiltinSignature signature;
    final Builder b;

    /** Without the prefix, and without the suffix that starts with the result's type, as in {@code _Rint2_sat}. */
    final String name;

    final String suffix;

    FriendlyCall(Instruction instruction, BuiltinSignature signature, String fullName) {
        this.instruction = instruction;
        this.signature = signature;
        this.b = Builder.before(instruction);
        int split = fullName.indexOf("_R");
        this.name = split < 0 ? fullName : fullName.substring(0, split);
        this.suffix = fullName.substring(name.length());
    }

    Type type() {
        return instruction.type();
    }

    int count() {
        return instruction.argumentCount();
    }

    Value argument(int index) {
        expect(index >= 0 && index < count());
        return instruction.operand(index);
    }

    Value integer(int index) {
        expect(argument(index).type().isInteger());
        return b.zextOrTrunc(argument(index), Type.I32);
    }

    /** An argument that says how to do something. If it is not constant, {@code strongest} will do. */
    int option(int index, int strongest) {
        return argument(index) instanceof ConstantInt constant ? (int) constant.signedValue() : strongest;
    }

    /** An argument that says what to do. */
    int literal(int index) {
        if (argument(index) instanceof ConstantInt constant) {
            return (int) constant.signedValue();
        }
        throw instruction.error("argument " + (index + 1) + " of '" + signature.name() + "' must be a constant");
    }

    /** A front end may pass a boolean as any integer. */
    Value predicate(int index) {
        expect(argument(index).type().scalar().isInteger());
        return b.icmp(Predicate.NE, argument(index), 0);
    }

    /** The result for a test: true is 1 in a scalar, and all ones in a vector. */
    Value fromBooleans(Value booleans) {
        expect(type().scalar().isInteger() && type().lanes() == booleans.type().lanes());
        return type().isVector() ? b.sext(booleans, type()) : b.zext(booleans, type());
    }

    void expect(boolean condition) {
        if (!condition) {
            throw instruction.error(
                    "the arguments or the result of this call do not fit the builtin '" + signature.name() + "'");
        }
    }

    /** Calls one of OpenCL C's builtins, whose integers count as signed. */
    Value call(String builtin, Type result, Value... arguments) {
        return call(builtin, false, result, arguments);
    }

    Value call(String builtin, boolean isUnsigned, Type result, Value... arguments) {
        return OpenClCalls.call(
                b,
                builtin,
                result,
                List.of(arguments),
                index -> OpenClCalls.spell(arguments[index].type(), isUnsigned));
    }
}
