package dev.wavesmith.ir.text;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Finds the symbol for a run of bytes without making a string of it. */
final class SymbolTable {
    /** Up to this length, equal hashes mean equal bytes: they are the digits of a number that fits. */
    private static final int EXACT_BYTES = 7;

    private @Nullable SymbolName[] slots = new SymbolName[1024];
    private int size;

    static long mix(long hash, int next) {
        return hash * 257 + next;
    }

    SymbolName find(byte[] source, int start, int end) {
        long hash = 0;
        for (int at = start; at < end; at++) {
            hash = mix(hash, source[at] & 0xFF);
        }
        return find(source, start, end, hash);
    }

    SymbolName find(byte[] source, int start, int end, long hash) {
        int mask = slots.length - 1;
        int slot = spread(hash) & mask;
        for (SymbolName symbol = slots[slot]; symbol != null; symbol = slots[slot]) {
            if (symbol.hash == hash
                    && symbol.bytes.length == end - start
                    && (end - start <= EXACT_BYTES || matches(symbol.bytes, source, start))) {
                return symbol;
            }
            slot = (slot + 1) & mask;
        }
        return add(new SymbolName(Arrays.copyOfRange(source, start, end), hash), slot);
    }

    private SymbolName add(SymbolName symbol, int slot) {
        slots[slot] = symbol;
        if (++size * 2 > slots.length) {
            grow();
        }
        return symbol;
    }

    private static boolean matches(byte[] bytes, byte[] source, int start) {
        for (int i = 0; i < bytes.length; i++) {
            if (bytes[i] != source[start + i]) {
                return false;
            }
        }
        return true;
    }

    private static int spread(long hash) {
        return (int) ((hash * 0x9E3779B97F4A7C15L) >>> Integer.SIZE);
    }

    private void grow() {
        @Nullable SymbolName[] old = slots;
        slots = new SymbolName[old.length * 4];
        for (SymbolName symbol : old) {
            if (symbol != null) {
                int slot = spread(symbol.hash) & (slots.length - 1);
                while (slots[slot] != null) {
                    slot = (slot + 1) & (slots.length - 1);
                }
                slots[slot] = symbol;
            }
        }
    }
}
