package dev.wavesmith.cli.options;

import java.util.ArrayList;
import java.util.List;

/**
 * One row of a command's table of options. Names are given without dashes, and match with one dash or two.
 *
 * <p>An option may be given any number of times: {@link CommandArguments} tells its last value or all of them.
 */
public final class Option {
    /** How the value is written. */
    enum Form {
        /** {@code -x}, {@code -x=true} or {@code -x=false}. */
        FLAG,
        /** {@code -x=VALUE} or {@code -x VALUE}. */
        VALUE,
        /** As {@link #VALUE}, with several values between commas. */
        LIST,
        /** As {@link #VALUE}, or {@code -xVALUE}. */
        JOINED,
        /** {@code -x} or {@code -x=VALUE} under many names, and without any effect. */
        INERT
    }

    private final List<String> names;
    private final Form form;
    private final String placeholder;
    private final String help;
    private final List<String> choices;

    private Option(List<String> names, Form form, String placeholder, String help, List<String> choices) {
        this.names = names;
        this.form = form;
        this.placeholder = placeholder;
        this.help = help;
        this.choices = choices;
    }

    /** A switch, such as {@code -S}. */
    public static Option flag(String name, String help) {
        return new Option(List.of(name), Form.FLAG, "", help, List.of());
    }

    /** An option with a value, such as {@code -mcpu=gfx900} or {@code -o FILE}. */
    public static Option value(String name, String placeholder, String help) {
        return new Option(List.of(name), Form.VALUE, placeholder, help, List.of());
    }

    /** An option with values between commas, such as {@code -mattr=+xnack,-sramecc}. */
    public static Option list(String name, String placeholder, String help) {
        return new Option(List.of(name), Form.LIST, placeholder, help, List.of());
    }

    /** An option whose value may follow its name directly, such as {@code -O2} or {@code -DNAME=1}. */
    public static Option joined(String name, String placeholder, String help) {
        return new Option(List.of(name), Form.JOINED, placeholder, help, List.of());
    }

    /** Options that are accepted and do nothing. A name that ends in {@code *} stands for all that begin so. */
    public static Option inert(List<String> names, String help) {
        return new Option(names, Form.INERT, "", help, List.of());
    }

    boolean matchesInertly(String name) {
        return form == Form.INERT
                && names.stream()
                        .anyMatch(own -> own.endsWith("*")
                                ? name.startsWith(own.substring(0, own.length() - 1))
                                : name.equals(own));
    }

    /** Returns this option with one more name. */
    public Option alias(String name) {
        List<String> all = new ArrayList<>(names);
        all.add(name);
        return new Option(List.copyOf(all), form, placeholder, help, choices);
    }

    /** Returns this option limited to some values. The help text lists them. */
    public Option oneOf(String... values) {
        return oneOf(List.of(values));
    }

    public Option oneOf(List<String> values) {
        return new Option(names, form, placeholder, help, List.copyOf(values));
    }

    public String name() {
        return names.getFirst();
    }

    List<String> names() {
        return names;
    }

    Form form() {
        return form;
    }

    String placeholder() {
        return placeholder;
    }

    String help() {
        return help;
    }

    List<String> choices() {
        return choices;
    }

    static String withDashes(String name) {
        return (name.length() == 1 ? "-" : "--") + name;
    }

    @Override
    public String toString() {
        return withDashes(name());
    }
}
