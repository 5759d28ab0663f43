package dev.wavesmith.ir.internal;

import java.util.Locale;

/** The attributes that mean something to passes by just being there. */
public enum Marker {
    ALWAYSINLINE,
    BYREF,
    BYVAL,
    CONVERGENT,
    INREG,
    MINSIZE,
    MUSTPROGRESS,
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
    WILLRETURN,
    WRITABLE,
    WRITEONLY;

    private final String keyword = name().toLowerCase(Locale.ROOT);

    public String keyword() {
        return keyword;
    }
}
