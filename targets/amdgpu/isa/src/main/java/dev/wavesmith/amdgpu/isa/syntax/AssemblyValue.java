package dev.wavesmith.amdgpu.isa.syntax;

import org.jspecify.annotations.Nullable;

/**
 * What an expression comes to: a number, or a symbol's address plus a number.
 *
 * @param suffix which function of the address is meant, such as {@code @rel32@lo}; or empty
 * @param isProvisional whether the number depends on where labels end up, so that it must not decide an instruction's size
 */
public record AssemblyValue(long number, @Nullable String symbol, String suffix, boolean isProvisional) {
    public static AssemblyValue of(long number) {
        return new AssemblyValue(number, null, "", false);
    }

    public static AssemblyValue addressOf(String symbol) {
        return new AssemblyValue(0, symbol, "", false);
    }
}
