package dev.wavesmith.ir;

/** How a symbol crosses the border of a Windows library. PAL's front ends mark their entry points so; it changes no code. */
public enum DllStorage {
    DEFAULT,
    DLLIMPORT,
    DLLEXPORT
}
