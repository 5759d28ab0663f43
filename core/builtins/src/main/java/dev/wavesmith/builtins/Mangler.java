package dev.wavesmith.builtins;

import dev.wavesmith.builtins.SourceType.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes the symbol that clang gives to an overloaded function of OpenCL C. {@link Demangler} is the reverse. */
public final class Mangler {
    private static final int SEQUENCE_RADIX = 36;
    private static final Pattern VECTOR = Pattern.compile("([a-z]+)(2|3|4|8|16)");
    private static final Pattern IMAGE = Pattern.compile("(image[123]d\\w*)_t");
    private static final Map<String, String> OPAQUE = Map.of(
            "sampler_t",
            "ocl_sampler",
            "event_t",
            "ocl_event",
            "memory_order",
            "memory_order",
            "memory_scope",
            "memory_scope");
    private static final Map<String, String> ACCESS = Map.of("read_only", "ro", "write_only", "wo", "read_write", "rw");

    /** A type's code in full, which identifies it, and as it is written here, where an earlier one is referred to. */
    private record Code(String full, String written) {}

    private final List<String> substitutions = new ArrayList<>();

    private Mangler() {}

    /**
     * The symbol of a function with these parameters.
     *
     * @param parameters types as in OpenCL C, such as {@code uint4} or {@code const float*}, without address spaces
     * @param addressSpaces for each parameter, the address space that it points to
     * @throws IllegalArgumentException if a type is unknown
     */
    public static String mangle(String name, List<String> parameters, List<Integer> addressSpaces) {
        Mangler mangler = new Mangler();
        StringBuilder symbol = new StringBuilder("_Z" + sourceName(name));
        for (int index = 0; index < parameters.size(); index++) {
            symbol.append(mangler.parameter(parameters.get(index), addressSpaces.get(index))
                    .written());
        }
        return parameters.isEmpty() ? symbol + "v" : symbol.toString();
    }

    private Code parameter(String declaration, int addressSpace) {
        List<String> words =
                new ArrayList<>(List.of(declaration.replace("*", " * ").strip().split("\\s+")));
        boolean isPointer = words.remove("*");
        String qualifiers = (addressSpace == 0 ? "" : "U" + sourceName("AS" + addressSpace))
                + (words.remove("volatile") ? "V" : "")
                + (words.remove("const") ? "K" : "");
        String access = words.size() == 2 && ACCESS.containsKey(words.getFirst()) ? words.removeFirst() : "read_only";
        Code type = type(String.join(" ", words), access);
        if (!isPointer) {
            return type;
        }
        return compound("P", qualifiers.isEmpty() ? type : compound(qualifiers, type));
    }

    private Code type(String name, String access) {
        Matcher vector = VECTOR.matcher(name);
        Matcher image = IMAGE.matcher(name);
        if (vector.matches()) {
            return compound("Dv" + vector.group(2) + "_", scalar(vector.group(1)));
        } else if (image.matches()) {
            return named("ocl_" + image.group(1) + "_" + ACCESS.get(access));
        } else if (OPAQUE.get(name) instanceof String opaque) {
            return named(opaque);
        } else if (name.startsWith("atomic_")) {
            return compound(
                    "U7_Atomic", scalar(name.equals("atomic_flag") ? "int" : name.substring("atomic_".length())));
        }
        return scalar(name);
    }

    private static Code scalar(String name) {
        for (Scalar scalar : Scalar.values()) {
            if (scalar.name().toLowerCase(Locale.ROOT).equals(name)) {
                return new Code(letters(scalar), letters(scalar));
            }
        }
        throw new IllegalArgumentException("unknown type '" + name + "'");
    }

    private static String letters(Scalar scalar) {
        return switch (scalar) {
            case VOID -> "v";
            case BOOL -> "b";
            case CHAR -> "c";
            case UCHAR -> "h";
            case SHORT -> "s";
            case USHORT -> "t";
            case INT -> "i";
            case UINT -> "j";
            case LONG -> "l";
            case ULONG -> "m";
            case HALF -> "Dh";
            case FLOAT -> "f";
            case DOUBLE -> "d";
        };
    }

    private Code named(String name) {
        return compound(sourceName(name), new Code("", ""));
    }

    private Code compound(String prefix, Code inner) {
        String full = prefix + inner.full();
        int index = substitutions.indexOf(full);
        if (index < 0) {
            substitutions.add(full);
            return new Code(full, prefix + inner.written());
        }
        String sequence = index == 0 ? "" : Integer.toString(index - 1, SEQUENCE_RADIX);
        return new Code(full, "S" + sequence.toUpperCase(Locale.ROOT) + "_");
    }

    private static String sourceName(String name) {
        return name.length() + name;
    }
}
