package dev.wavesmith.amdgpu.isa.syntax;

import org.jspecify.annotations.Nullable;

/**
 * What an expression comes to: a number, or a symbol's address plus a number.
 *
 * @param suffix which function of the address is meant, such as {@code @rel32@lo}; or empty
 * @param isProvisional whether the number depends on where labels end up, so that it must not decide an instruction's size
 */
public record Value(long number, @Nullable String symbol, String suffix, boolean isProvisional) {
    public static Value of(long number) {
        return new Value(number, null, "", false);
    }

    public static Value addressOf(String symbol) {
        return new Value(0, symbol, "", false);
    }
}
