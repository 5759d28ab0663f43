package dev.wavesmith.builtins.friendly;

import dev.wavesmith.builtins.Mangler;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.FunctionType;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Emits calls of OpenCL C's builtins, under symbols that tell their overloads apart. */
final class OpenClCalls {
    private OpenClCalls() {}

    /** @param parameter gives the type of each argument as OpenCL C spells it */
    static Value call(Builder b, String name, Type result, List<Value> arguments, IntFunction<String> parameter) {
        List<String> parameters =
                IntStream.range(0, arguments.size()).mapToObj(parameter).toList();
        List<Integer> spaces = arguments.stream()
                .map(value -> value.type().isPointer() ? value.type().addressSpace() : 0)
                .toList();
        return callSymbol(
                b,
                Mangler.mangle(name, parameters, spaces),
                b.types().function(result, arguments.stream().map(Value::type).toArray(Type[]::new)),
                arguments);
    }

    /** A library may define the builtin by the very function that is being replaced, so its own steps aside. */
    static Value callSymbol(Builder b, String symbol, FunctionType type, List<Value> arguments) {
        if (b.module().function(symbol) instanceof Function own && !own.isDeclaration()) {
            b.module().rename(own, symbol + ".own");
        }
        Function callee = b.module().function(symbol) instanceof Function declared
                ? declared
                : b.module().declare(symbol, type);
        return b.call(type, callee, arguments.toArray(new Value[0])).setCallingConvention(callee.callingConvention());
    }

    /** A type that OpenCL C lacks gets some name, and the builtin then refuses the call. */
    static String spell(Type type, boolean isUnsigned) {
        if (type.isPointer()) {
            return "void*";
        }
        Type scalar = type.scalar();
        String name = scalar == Type.HALF
                ? "half"
                : scalar == Type.FLOAT
                        ? "float"
                        : scalar == Type.DOUBLE
                                ? "double"
                                : !scalar.isInteger() ? "event_t" : (isUnsigned ? "u" : "") + integer(scalar.bits());
        return switch (type.lanes()) {
            case 2, 3, 4, 8, 16 -> name.equals("event_t") ? name : name + type.lanes();
            default -> name;
        };
    }

    private static String integer(int bits) {
        return bits <= Byte.SIZE ? "char" : bits <= Short.SIZE ? "short" : bits <= Integer.SIZE ? "int" : "long";
    }
}
