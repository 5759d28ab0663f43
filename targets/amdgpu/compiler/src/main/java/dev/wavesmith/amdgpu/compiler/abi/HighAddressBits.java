package dev.wavesmith.amdgpu.compiler.abi;

import dev.wavesmith.ir.Function;
import org.jspecify.annotations.Nullable;

/** The attributes that give the upper half of an address of which the code gets only the lower. */
public enum HighAddressBits {
    /** Of every pointer in the 32-bit constant address space. */
    CONSTANTS("amdgpu-32bit-address-high-bits"),
    /** Of PAL's global table. */
    GLOBAL_TABLE("amdgpu-git-ptr-high");

    private final String key;

    HighAddressBits(String key) {
        this.key = key;
    }

    /** The function's value for the attribute, or null if it has none. */
    public @Nullable Integer of(Function function) {
        String text = function.attributes().value(key);
        try {
            return text == null ? null : Long.decode(text).intValue();
        } catch (NumberFormatException e) {
            throw function.error("the attribute \"" + key + "\" must be a number, not \"" + text + '"');
        }
    }
}
