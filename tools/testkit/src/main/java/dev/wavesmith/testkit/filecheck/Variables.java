package dev.wavesmith.testkit.filecheck;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The string and numeric variables: declared while the check file is read, given values while it is matched. */
final class Variables {
    private final Set<String> stringNames = new HashSet<>();
    private final Map<String, NumberFormat> formats = new HashMap<>();
    private final Map<String, String> strings = new HashMap<>();
    private final Map<String, BigInteger> numbers = new HashMap<>();

    void declareString(String name, CheckPlace place) {
        if (formats.containsKey(name)) {
            throw new CheckFailure(place, "numeric variable with name '" + name + "' already exists");
        }
        stringNames.add(name);
    }

    /** Returns whether this is the first mention of the variable. */
    boolean declareNumber(String name, NumberFormat format, CheckPlace place) {
        if (stringNames.contains(name)) {
            throw new CheckFailure(place, "string variable with name '" + name + "' already exists");
        }
        boolean first = !formats.containsKey(name);
        if (!formatOf(name, format).equals(format)) {
            throw new CheckFailure(place, "format different from previous variable definition");
        }
        return first;
    }

    /** Returns a numeric variable's format, which its first mention fixes. */
    NumberFormat formatOf(String name, NumberFormat ifNew) {
        return formats.computeIfAbsent(name, _ -> ifNew);
    }

    void set(String name, String value) {
        strings.put(name, value);
    }

    void set(String name, BigInteger value) {
        numbers.put(name, value);
    }

    String string(String name, CheckPlace use) {
        return defined(strings.get(name), name, use);
    }

    BigInteger number(String name, CheckPlace use) {
        return defined(numbers.get(name), name, use);
    }

    /** Forgets every value but those of the global variables, whose names start with a dollar sign. */
    void clearLocals() {
        strings.keySet().removeIf(name -> !name.startsWith("$"));
        numbers.keySet().removeIf(name -> !name.startsWith("$"));
    }

    private static <T> T defined(@Nullable T value, String name, CheckPlace use) {
        if (value == null) {
            throw new CheckFailure(use, "undefined variable: " + name);
        }
        return value;
    }
}
