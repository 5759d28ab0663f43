package dev.wavesmith.optimizer.legalize;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites loads and stores of scalars and vectors as accesses of a byte, two bytes, or whole 32-bit words, each as
 * aligned as the target needs. Accesses of one 16-bit scalar, and of 32- or 64-bit elements, keep their type.
 */
public final class WordAccesses implements Expansion {
    /** What the target's memory instructions can do. */
    @FunctionalInterface
    public interface Rules {
        /** The most bytes of one access: 1, 2, or a multiple of 8. */
        int widestAccess(int addressSpace, long alignment);
    }

    private final Rules rules;

    public WordAccesses(Rules rules) {
        this.rules = rules;
    }

    @Override
    public boolean handles(Opcode opcode) {
        return opcode.isMemoryAccess();
    }

    @Override
    public @Nullable Value expand(Builder b, Instruction access) {
        if ((!access.is(Opcode.LOAD) && !access.is(Opcode.STORE))
                || access.accessType().isAggregate()) {
            return null;
        }
        Type type = access.accessType();
        int size = Math.toIntExact(b.dataLayout().storeSize(type));
        boolean fits = pieceAt(access, 0, size) == size;
        if (access.isAtomic() && (!fits || access.alignment() < size)) {
            throw access.error("an atomic access of " + size + " bytes must be aligned to its size");
        }
        if (fits && keepsType(type, b.dataLayout())) {
            return null;
        }
        return access.is(Opcode.LOAD) ? load(b, access, size) : store(b, access, size);
    }

    private static boolean keepsType(Type type, DataLayout layout) {
        long laneBits = layout.bits(type.scalar());
        if (laneBits == Words.BITS || laneBits == Long.SIZE) {
            return !type.isVector() || type.lanes() > 1;
        }
        return type == Type.I8 || type == Type.I16 || type == Type.HALF;
    }

    /** The size of the access that starts at an offset. */
    private int pieceAt(Instruction access, int offset, int size) {
        long alignment = DataLayout.alignmentAt(access.alignment(), offset);
        int bytes = Math.min(
                size - offset, rules.widestAccess(access.pointer().type().addressSpace(), alignment));
        return bytes >= Words.BYTES ? bytes - bytes % Words.BYTES : Integer.highestOneBit(bytes);
    }

    private Value load(Builder b, Instruction load, int size) {
        Value[] words = Words.zeros(b, Math.ceilDiv(size, Words.BYTES));
        for (int offset = 0, bytes; offset < size; offset += bytes) {
            bytes = pieceAt(load, offset, size);
            if (bytes >= Words.BYTES) {
                Type type = b.types().scalarOrVector(Type.I32, bytes / Words.BYTES);
                Value[] loaded = Words.lanes(b, Accesses.loadPart(b, load, type, offset));
                System.arraycopy(loaded, 0, words, offset / Words.BYTES, loaded.length);
            } else {
                Value piece = Accesses.loadPart(b, load, b.types().integer(bytes * Byte.SIZE), offset);
                Words.deposit(b, words, offset * Byte.SIZE, b.zext(piece, Type.I32), bytes * Byte.SIZE);
            }
        }
        return Words.assemble(b, words, load.type());
    }

    private Value store(Builder b, Instruction store, int size) {
        Value[] words = Words.split(b, store.operand(0));
        for (int offset = 0, bytes; offset < size; offset += bytes) {
            bytes = pieceAt(store, offset, size);
            Value piece;
            if (bytes >= Words.BYTES) {
                piece = Words.vector(
                        b, Arrays.copyOfRange(words, offset / Words.BYTES, (offset + bytes) / Words.BYTES));
            } else {
                int bits = bytes * Byte.SIZE;
                piece = Scalars.resize(
                        b,
                        Words.slice(b, words, offset * Byte.SIZE, bits),
                        b.types().integer(bits));
            }
            Accesses.storePart(b, store, piece, offset);
        }
        return store;
    }
}
