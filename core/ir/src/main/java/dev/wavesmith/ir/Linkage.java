package dev.wavesmith.ir;

import java.util.Locale;

/** How a global is seen from other modules. */
public enum Linkage {
    EXTERNAL,
    PRIVATE,
    INTERNAL,
    AVAILABLE_EXTERNALLY,
    LINKONCE,
    LINKONCE_ODR,
    WEAK,
    WEAK_ODR,
    COMMON,
    APPENDING,
    EXTERN_WEAK;

    public String keyword() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Whether only this module can refer to the global. */
    public boolean isLocal() {
        return this == PRIVATE || this == INTERNAL;
    }

    /** Whether the linker may choose another definition that behaves differently. */
    public boolean isInterposable() {
        return this == LINKONCE || this == WEAK || this == COMMON || this == EXTERN_WEAK;
    }

    /** Whether the definition may be dropped when this module does not use it. */
    public boolean isDiscardable() {
        return isLocal() || this == LINKONCE || this == LINKONCE_ODR || this == AVAILABLE_EXTERNALLY;
    }
}
