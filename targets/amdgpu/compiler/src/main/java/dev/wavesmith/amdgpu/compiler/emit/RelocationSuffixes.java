package dev.wavesmith.amdgpu.compiler.emit;

import dev.wavesmith.binary.elf.RelocationKind;

/** What follows a symbol's name in assembly to ask for a kind of relocation. */
public final class RelocationSuffixes {
    private RelocationSuffixes() {}

    public static String of(RelocationKind kind) {
        return switch (kind) {
            case ABS32, ABS64, REL32, RELATIVE64 -> "";
            case ABS32_LO -> "@abs32@lo";
            case ABS32_HI -> "@abs32@hi";
            case REL64 -> "@rel64";
            case REL32_LO -> "@rel32@lo";
            case REL32_HI -> "@rel32@hi";
            case GOTPCREL -> "@gotpcrel";
            case GOTPCREL32_LO -> "@gotpcrel32@lo";
            case GOTPCREL32_HI -> "@gotpcrel32@hi";
        };
    }
}
