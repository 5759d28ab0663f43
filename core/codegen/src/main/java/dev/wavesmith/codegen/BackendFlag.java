package dev.wavesmith.codegen;

import java.util.List;

/**
 * A flag of {@code llc} that a back end reads.
 *
 * @param placeholder what the help calls its value; empty for a switch
 * @param choices all the values that it may have, or none if any will do
 */
public record BackendFlag(String name, String placeholder, String help, List<String> choices) {
    public static BackendFlag ofSwitch(String name, String help) {
        return new BackendFlag(name, "", help, List.of());
    }

    /** A flag that takes values between commas, and may be repeated. */
    public static BackendFlag of(String name, String placeholder, String help, String... choices) {
        return new BackendFlag(name, placeholder, help, List.of(choices));
    }

    public boolean isSwitch() {
        return placeholder.isEmpty();
    }
}
