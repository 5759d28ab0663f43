package dev.wavesmith.builtins;

import dev.wavesmith.builtins.SourceType.Named;
import dev.wavesmith.builtins.SourceType.Pointer;
import dev.wavesmith.builtins.SourceType.Scalar;
import dev.wavesmith.builtins.SourceType.Vector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads function names mangled by the Itanium C++ ABI (section 5.1), as far as OpenCL C and SYCL headers use it:
 * plain and nested names, templates, substitutions, vectors, address spaces and atomic types.
 *
 * <p>Front ends that mangle by hand often get the tail of a name wrong, so the name and the parameters before the
 * first malformed one are still returned.
 */
public final class Demangler {
    /** Reading recurses. The parameters of builtins nest three or four deep. */
    private static final int MAX_NESTING = 64;

    /** Enough for the length of any name, and too few to overflow. */
    private static final int MAX_DIGITS = 6;

    private static final int SEQUENCE_RADIX = 36;
    private static final String ADDRESS_SPACE = "AS";

    private final String symbol;
    private final List<SourceType> substitutions = new ArrayList<>();
    private final List<Integer> substitutedSpaces = new ArrayList<>();
    private List<SourceType> templateArguments = List.of();
    private int position = 2;
    private int nesting;

    /** The address space that qualifies the type read last. */
    private int addressSpace;

    private Demangler(String symbol) {
        this.symbol = symbol;
    }

    /** The signature that a symbol encodes, or null if it is not a mangled function name. */
    public static @Nullable BuiltinSignature demangle(String symbol) {
        return symbol.startsWith("_Z") ? new Demangler(symbol).function() : null;
    }

    private @Nullable BuiltinSignature function() {
        String name = accept('N') ? nestedName(false) : sourceName();
        if (name == null) {
            return null;
        }
        if (peek() == 'I') {
            remember(new Named(name));
            templateArguments = templateArguments();
        }
        List<SourceType> parameters = new ArrayList<>();
        boolean startsWithResult = !templateArguments.isEmpty();
        if (!startsWithResult || type() != null) {
            for (SourceType type = type(); type != null && type != Scalar.VOID; type = type()) {
                parameters.add(type);
            }
        }
        return new BuiltinSignature(name, List.copyOf(parameters));
    }

    private @Nullable SourceType type() {
        addressSpace = 0;
        if (nesting == MAX_NESTING) {
            return null;
        }
        nesting++;
        SourceType type = switch (peek()) {
            case 'P', 'R', 'O' -> pointer();
            case 'U', 'r', 'V', 'K' -> qualified();
            case 'D' -> extended();
            case 'S' -> withTemplateArguments(substitution());
            case 'T' -> templateParameter();
            case 'N' -> nestedType();
            case '1', '2', '3', '4', '5', '6', '7', '8', '9' -> withTemplateArguments(named(sourceName()));
            default -> fundamental(next());
        };
        nesting--;
        return type;
    }

    private static @Nullable Scalar fundamental(char code) {
        return switch (code) {
            case 'v' -> Scalar.VOID;
            case 'b' -> Scalar.BOOL;
            case 'c', 'a' -> Scalar.CHAR;
            case 'h' -> Scalar.UCHAR;
            case 's' -> Scalar.SHORT;
            case 't' -> Scalar.USHORT;
            case 'i' -> Scalar.INT;
            case 'j' -> Scalar.UINT;
            case 'l', 'x' -> Scalar.LONG;
            case 'm', 'y' -> Scalar.ULONG;
            case 'f' -> Scalar.FLOAT;
            case 'd' -> Scalar.DOUBLE;
            default -> null;
        };
    }

    private @Nullable SourceType extended() {
        if (accept("Dh") || accept("DF16_")) {
            return Scalar.HALF;
        }
        if (!accept("Dv")) {
            return null;
        }
        int length = number();
        return accept('_') && type() instanceof Scalar element ? remember(new Vector(element, length)) : null;
    }

    private @Nullable SourceType pointer() {
        position++;
        SourceType pointee = type();
        int space = addressSpace;
        addressSpace = 0;
        return pointee == null ? null : remember(new Pointer(pointee, space));
    }

    /** All the qualifiers of a type make one substitution; {@code _Atomic} is spelled like one, but makes its own. */
    private @Nullable SourceType qualified() {
        int space = 0;
        if (!accept("U7_Atomic")) {
            while (!symbol.startsWith("U7_Atomic", position)) {
                if (accept('U')) {
                    space = addressSpaceOf(sourceName());
                } else if (!accept('r') && !accept('V') && !accept('K')) {
                    break;
                }
            }
        }
        SourceType type = type();
        addressSpace = space;
        return type == null ? null : remember(type);
    }

    private static int addressSpaceOf(@Nullable String qualifier) {
        if (qualifier == null || !qualifier.startsWith(ADDRESS_SPACE)) {
            return 0;
        }
        return Math.max(0, new Demangler(qualifier).number());
    }

    private @Nullable SourceType nestedType() {
        position++;
        String name = nestedName(true);
        return name == null ? null : new Named(name);
    }

    /** Every prefix of a nested name can be substituted, and so can the whole if it names a type. */
    private @Nullable String nestedName(boolean isType) {
        accept('K');
        String name = "";
        while (!accept('E')) {
            if (peek() == 'S') {
                if (!(substitution() instanceof Named prefix)) {
                    return null;
                }
                name = prefix.name();
                continue;
            }
            if (peek() == 'I') {
                List<SourceType> arguments = templateArguments();
                templateArguments = !isType && peek() == 'E' ? arguments : templateArguments;
            } else {
                String part = sourceName();
                if (part == null) {
                    return null;
                }
                name = name.isEmpty() ? part : name + "::" + part;
            }
            if (isType || peek() != 'E') {
                remember(new Named(name));
            }
        }
        return name;
    }

    private @Nullable SourceType named(@Nullable String name) {
        return name == null ? null : remember(new Named(name));
    }

    private @Nullable SourceType withTemplateArguments(@Nullable SourceType type) {
        if (type == null || peek() != 'I') {
            return type;
        }
        templateArguments();
        return remember(type);
    }

    private List<SourceType> templateArguments() {
        position++;
        List<SourceType> arguments = new ArrayList<>();
        while (!accept('E')) {
            SourceType argument = accept('L') ? literal() : type();
            if (argument == null) {
                position = symbol.length();
                break;
            }
            arguments.add(argument);
        }
        return arguments;
    }

    private @Nullable SourceType literal() {
        SourceType type = type();
        accept('n');
        return number() >= 0 && accept('E') ? type : null;
    }

    private @Nullable SourceType substitution() {
        int index = sequenceNumber();
        if (index < 0 || index >= substitutions.size()) {
            return null;
        }
        addressSpace = substitutedSpaces.get(index);
        return substitutions.get(index);
    }

    private @Nullable SourceType templateParameter() {
        int index = sequenceNumber();
        return index < 0 || index >= templateArguments.size() ? null : remember(templateArguments.get(index));
    }

    /** Reads {@code S_} as 0, {@code S0_} as 1 and so on, in base 36; -1 if malformed. */
    private int sequenceNumber() {
        position++;
        if (accept('_')) {
            return 0;
        }
        int number = digits(SEQUENCE_RADIX);
        return number >= 0 && accept('_') ? number + 1 : -1;
    }

    private SourceType remember(SourceType type) {
        substitutions.add(type);
        substitutedSpaces.add(addressSpace);
        return type;
    }

    private @Nullable String sourceName() {
        int length = number();
        if (length <= 0 || length > symbol.length() - position) {
            return null;
        }
        position += length;
        return symbol.substring(position - length, position);
    }

    private int number() {
        return digits(10);
    }

    private int digits(int radix) {
        int start = position;
        long value = 0;
        while (position - start < MAX_DIGITS && Character.digit(peek(), radix) >= 0) {
            value = value * radix + Character.digit(next(), radix);
        }
        return position == start || value >= Integer.MAX_VALUE ? -1 : (int) value;
    }

    private boolean accept(char expected) {
        boolean found = peek() == expected;
        position += found ? 1 : 0;
        return found;
    }

    private boolean accept(String expected) {
        boolean found = symbol.startsWith(expected, position);
        position += found ? expected.length() : 0;
        return found;
    }

    private char peek() {
        return position < symbol.length() ? symbol.charAt(position) : '\0';
    }

    private char next() {
        char next = peek();
        position++;
        return next;
    }
}
