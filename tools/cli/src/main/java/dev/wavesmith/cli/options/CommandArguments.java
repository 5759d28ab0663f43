package dev.wavesmith.cli.options;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A parsed command line.
 *
 * @param occurrences the options in the order given, a list option once for each of its values
 * @param operands the words that are not options
 */
public record CommandArguments(List<Occurrence> occurrences, List<String> operands) {
    /** One use of an option. A flag's value is {@code true} or {@code false}. */
    public record Occurrence(Option option, String value) {}

    /** Tells whether a flag is on, or whether any other option was given. */
    public boolean has(Option option) {
        String value = find(option);
        return value != null && (option.form() != Option.Form.FLAG || value.equals("true"));
    }

    /** Returns the option's last value, or null. */
    public @Nullable String find(Option option) {
        for (Occurrence occurrence : occurrences.reversed()) {
            if (occurrence.option() == option) {
                return occurrence.value();
            }
        }
        return null;
    }

    public String get(Option option, String fallback) {
        String value = find(option);
        return value == null ? fallback : value;
    }

    public String require(Option option) {
        String value = find(option);
        if (value == null) {
            throw new UsageException("missing " + option + " " + option.placeholder());
        }
        return value;
    }

    /** Returns the option's last value as a number that is at least {@code minimum}. */
    public int integer(Option option, int fallback, int minimum) {
        String value = find(option);
        if (value == null) {
            return fallback;
        }
        String problem = option + " takes a whole number from " + minimum + " up, not '" + value + "'";
        int number;
        try {
            number = Integer.parseInt(value);
        } catch (NumberFormatException e) {
            throw new UsageException(problem);
        }
        if (number < minimum) {
            throw new UsageException(problem);
        }
        return number;
    }

    /** Returns every value of the option, in the order given. */
    public List<String> all(Option option) {
        List<String> values = new ArrayList<>();
        for (Occurrence occurrence : occurrences) {
            if (occurrence.option() == option) {
                values.add(occurrence.value());
            }
        }
        return values;
    }

    public void requireNoOperands() {
        if (!operands.isEmpty()) {
            throw new UsageException("unexpected argument '" + operands.getFirst() + "'");
        }
    }

    /** Returns the only operand, or {@code -} (standard input) where there is none. */
    public String input() {
        return operands.isEmpty() ? "-" : onlyOperand("an input file");
    }

    /** Returns the only operand, which must be there; {@code what} names it in the error. */
    public String onlyOperand(String what) {
        if (operands.isEmpty()) {
            throw new UsageException("missing " + what);
        }
        if (operands.size() > 1) {
            throw new UsageException("unexpected argument '" + operands.get(1) + "' after '" + operands.get(0) + "'");
        }
        return operands.getFirst();
    }
}
