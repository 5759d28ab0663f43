package dev.wavesmith.api;

import dev.wavesmith.builtins.Builtin;
import dev.wavesmith.builtins.Mangler;
import dev.wavesmith.builtins.Overload;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.PointerType;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.VectorType;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * Calls the builtins of OpenCL C by their plain names.
 *
 * {@snippet :
 * Value id = OpenCl.call(b, "get_global_id", Type.I64, b.i32(0));
 * Value root = OpenCl.call(b, "sqrt", Type.FLOAT, x);
 * Value old = OpenCl.call(b, "atomic_min(volatile uint*, uint)", Type.I32, counter, value);
 * }
 */
public final class OpenCl {
    private static final Map<Type, String> SIGNED = Map.of(
            Type.I1,
            "bool",
            Type.I8,
            "char",
            Type.I16,
            "short",
            Type.I32,
            "int",
            Type.I64,
            "long",
            Type.HALF,
            "half",
            Type.FLOAT,
            "float",
            Type.DOUBLE,
            "double");

    private OpenCl() {}

    /**
     * Declares the overload that the arguments choose, and calls it.
     *
     * @param builtin its name, which takes integers as signed. IR has no signs and no pointees, so for unsigned numbers,
     *     pointers and images the parameters' types follow in parentheses. Address spaces come from the arguments.
     * @throws IllegalArgumentException if there is no such builtin, or it takes another number of arguments
     */
    public static Instruction call(Builder builder, String builtin, Type result, Value... arguments) {
        int open = builtin.indexOf('(');
        String name = (open < 0 ? builtin : builtin.substring(0, open)).strip();
        if (!(Overload.of(Mangler.mangle(name, List.of(), List.of())) instanceof Overload overload)) {
            throw new IllegalArgumentException("OpenCL C has no builtin '" + name + "'");
        }
        List<String> parameters = open < 0 ? implied(overload, arguments) : listed(builtin.substring(open + 1));
        if (parameters.size() != arguments.length || !overload.builtin().accepts(arguments.length)) {
            throw new IllegalArgumentException("'" + builtin + "' cannot take " + arguments.length + " arguments");
        }
        List<Integer> spaces = Arrays.stream(arguments)
                .map(argument -> argument.type() instanceof PointerType pointer ? pointer.addressSpace() : 0)
                .toList();
        return builder.call(Mangler.mangle(name, parameters, spaces), result, arguments);
    }

    private static List<String> listed(String types) {
        String list = types.replace(")", "").strip();
        return list.isEmpty() ? List.of() : List.of(list.split(","));
    }

    private static List<String> implied(Overload overload, Value[] arguments) {
        Builtin.Family family = overload.builtin().family();
        if (arguments.length == 1 && (family == Builtin.Family.WORK_ITEM || family == Builtin.Family.SYNCHRONIZATION)) {
            return List.of("uint");
        }
        return Arrays.stream(arguments)
                .map(argument -> nameOf(argument.type(), overload.signature().name()))
                .toList();
    }

    private static String nameOf(Type type, String builtin) {
        if (type instanceof VectorType) {
            return nameOf(type.scalar(), builtin) + type.elementCount();
        } else if (SIGNED.get(type) instanceof String name) {
            return name;
        }
        throw new IllegalArgumentException("an argument of type '" + type
                + "' needs the types of the parameters, as in '" + builtin + "(const float*, uint)'");
    }
}
