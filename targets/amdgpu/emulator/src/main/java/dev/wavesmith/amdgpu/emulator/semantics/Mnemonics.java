package dev.wavesmith.amdgpu.emulator.semantics;

import dev.wavesmith.amdgpu.isa.GpuOpcode;
import java.util.List;

/**
 * Reads opcode names. Comparisons and memory instructions come in hundreds of combinations of a few words, and their
 * families give a meaning to each word instead of listing each combination.
 */
final class Mnemonics {
    private Mnemonics() {}

    static List<String> words(GpuOpcode opcode) {
        return List.of(opcode.name().split("_", -1));
    }

    /** The bits in a type such as {@code U16} or {@code B128}, or 0 for any other word. */
    static int bitsOf(String word) {
        boolean isType = word.length() > 1 && "BUIF".indexOf(word.charAt(0)) >= 0 && Character.isDigit(word.charAt(1));
        return isType ? Integer.parseInt(word.substring(1)) : 0;
    }

    /** The last word that is a type. */
    static String typeIn(List<String> words) {
        for (String word : words.reversed()) {
            if (bitsOf(word) > 0) {
                return word;
            }
        }
        throw Semantics.unsupported();
    }
}
