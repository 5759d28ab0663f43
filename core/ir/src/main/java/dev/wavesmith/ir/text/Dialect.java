package dev.wavesmith.ir.text;

/** Which generation of IR text is read or written. */
public enum Dialect {
    /** As LLVM 22 does it: older forms are upgraded when read, typed pointers to opaque ones among them. */
    CURRENT,

    /**
     * As LLVM 14 to 16 do it: typed pointers and older attributes are kept, debug records are printed as calls of
     * {@code llvm.dbg.*}, and splats list their lanes.
     */
    LEGACY
}
