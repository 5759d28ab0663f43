package dev.wavesmith.testkit.lit;

import dev.wavesmith.testkit.shell.ShellContext;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * What REQUIRES, UNSUPPORTED, XFAIL and {@code %if} can ask for. Beside those given, every program on the PATH is a
 * feature, and so are a few packages and drivers.
 */
public record LitFeatures(Set<String> given, ShellContext context) {
    /** Packages, each by a program that it installs. */
    private static final Map<String, String> PACKAGES = Map.of("spirv-tools", "spirv-val", "shell", "sh");

    /** Kinds of driver, each by the variable that tells its loader where one is. */
    private static final Map<String, String> DRIVERS =
            Map.of("opencl", "OCL_ICD_VENDORS", "vulkan", "VK_DRIVER_FILES", "vulkan-validation", "VK_INSTANCE_LAYERS");

    public boolean has(String name) {
        String variable = DRIVERS.get(name);
        return given.contains(name)
                || (variable != null && context.variables().containsKey(variable))
                || context.findProgram(PACKAGES.getOrDefault(name, name)) != null;
    }

    boolean hasMatch(Pattern pattern) {
        return given.stream().anyMatch(pattern.asMatchPredicate());
    }
}
