package dev.wavesmith.amdgpu.isa.encoding;

import org.jspecify.annotations.Nullable;

/** The little-endian dwords of one instruction. */
@SuppressWarnings("ArrayRecordComponent") // Every instruction passes through here; a list would box its words.
public record EncodedInstruction(int[] words, @Nullable Fixup fixup) {
    /** In bytes. */
    public int size() {
        return words.length * Integer.BYTES;
    }
}
