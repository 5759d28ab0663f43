package dev.wavesmith.ir.text;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Finds the symbol for a run of bytes without making a string of it. */
final class SymbolTable {
    private @Nullable Symbol[] slots = new Symbol[1024];
    private int size;

    static int mix(int hash, int next) {
        return hash * 31 + next;
    }

    Symbol find(byte[] bytes) {
        int hash = 0;
        for (byte b : bytes) {
            hash = mix(hash, b);
        }
        return find(bytes, 0, bytes.length, hash);
    }

    Symbol find(byte[] source, int start, int end, int hash) {
        int mask = slots.length - 1;
        int slot = spread(hash) & mask;
        for (Symbol symbol = slots[slot]; symbol != null; symbol = slots[slot]) {
            if (symbol.hash == hash && matches(symbol.bytes, source, start, end)) {
                return symbol;
            }
            slot = (slot + 1) & mask;
        }
        Symbol symbol = new Symbol(Arrays.copyOfRange(source, start, end), hash);
        slots[slot] = symbol;
        if (++size * 2 > slots.length) {
            grow();
        }
        return symbol;
    }

    private static boolean matches(byte[] bytes, byte[] source, int start, int end) {
        if (bytes.length != end - start) {
            return false;
        }
        for (int i = 0; i < bytes.length; i++) {
            if (bytes[i] != source[start + i]) {
                return false;
            }
        }
        return true;
    }

    private static int spread(int hash) {
        return (hash * 0x9E3779B1) >>> 8;
    }

    private void grow() {
        @Nullable Symbol[] old = slots;
        slots = new Symbol[old.length * 4];
        for (Symbol symbol : old) {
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
