package dev.wavesmith.ir;

import dev.wavesmith.base.Internal;
import java.util.Locale;

/** The attributes that mean something to passes by just being there. */
@Internal
public enum Marker {
    ALWAYSINLINE,
    BYREF,
    BYVAL,
    CONVERGENT,
    INREG,
    MINSIZE,
    NOALIAS,
    NODUPLICATE,
    NOINLINE,
    NOUNDEF,
    OPTNONE,
    OPTSIZE,
    READNONE,
    READONLY,
    SIGNEXT,
    STRICTFP,
    WRITABLE,
    WRITEONLY;

    private final String keyword = name().toLowerCase(Locale.ROOT);

    public String keyword() {
        return keyword;
    }
}
