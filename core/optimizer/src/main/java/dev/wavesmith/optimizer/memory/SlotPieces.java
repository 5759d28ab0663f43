package dev.wavesmith.optimizer.memory;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Cuts values into ranges of the bytes that they have in little-endian memory, and joins such pieces. */
final class SlotPieces {
    private final Builder b;
    private final DataLayout layout;

    SlotPieces(Builder builder) {
        this.b = builder;
        this.layout = builder.dataLayout();
    }

    /** Whether values of this type can be cut and joined. */
    static boolean canCut(Type type) {
        return type.bits() > 0 || type.scalar().isPointer();
    }

    /** The bytes of a value from {@code offset} on, as a value of another type. */
    Value extract(Value whole, long offset, Type type) {
        if (offset == 0 && layout.storeSize(type) == layout.storeSize(whole.type())) {
            return reinterpret(whole, type);
        }
        long laneBytes = laneBytes(whole.type());
        if (laneBytes > 0 && offset % laneBytes + layout.storeSize(type) <= laneBytes) {
            return extract(b.extractElement(whole, (int) (offset / laneBytes)), offset % laneBytes, type);
        }
        if (laneBytes > 0 && offset % laneBytes == 0 && layout.storeSize(type) % laneBytes == 0) {
            List<Value> lanes = new ArrayList<>();
            for (long at = offset; at < offset + layout.storeSize(type); at += laneBytes) {
                lanes.add(extract(
                        whole,
                        at,
                        type.isVector() && laneBytes(type) == laneBytes
                                ? type.scalar()
                                : whole.type().scalar()));
            }
            return reinterpret(b.vector(lanes), type);
        }
        if (laneBytes > 0) {
            return join(acrossLanes(whole, offset, offset + layout.storeSize(type)), type);
        }
        Value bits = reinterpret(whole, integerFor(whole.type()));
        return reinterpret(b.trunc(offset == 0 ? bits : b.lshr(bits, offset * Byte.SIZE), integerFor(type)), type);
    }

    /** Those bytes in pieces that each lie in one lane, since the whole may be wider than any legal integer. */
    private List<Value> acrossLanes(Value whole, long start, long end) {
        long laneBytes = laneBytes(whole.type());
        List<Value> pieces = new ArrayList<>();
        for (long at = start; at < end; ) {
            long bytes = Long.highestOneBit(Math.min(end - at, laneBytes - at % laneBytes));
            pieces.add(extract(whole, at, b.types().integer((int) bytes * Byte.SIZE)));
            at += bytes;
        }
        return pieces;
    }

    /** A value of the given type whose bytes are those of the pieces, one after another. */
    Value join(List<Value> pieces, Type type) {
        if (pieces.size() == 1) {
            return reinterpret(pieces.getFirst(), type);
        }
        long laneBytes = laneBytes(type);
        if (laneBytes == 0) {
            return reinterpret(range(pieces, 0, integerFor(type)), type);
        }
        List<Value> lanes = new ArrayList<>();
        for (int lane = 0; lane < type.lanes(); lane++) {
            lanes.add(range(pieces, lane * laneBytes, type.scalar()));
        }
        return b.vector(lanes);
    }

    /** The scalar that starts {@code start} bytes into the pieces. */
    private Value range(List<Value> pieces, long start, Type type) {
        long end = start + layout.storeSize(type);
        // Narrower arithmetic may not be legal any more.
        Type wide = layout.storeSize(type) < Integer.BYTES ? Type.I32 : integerFor(type);
        Value joined = null;
        long offset = 0;
        for (Value piece : pieces) {
            long from = Math.max(start, offset);
            long to = Math.min(end, offset + layout.storeSize(piece.type()));
            if (from == start && to == end) {
                return extract(piece, from - offset, type);
            }
            if (from < to) {
                Value part =
                        b.zext(extract(piece, from - offset, b.types().integer((int) (to - from) * Byte.SIZE)), wide);
                joined = joined == null
                        ? part
                        : b.or(joined, b.shl(part, (from - start) * Byte.SIZE)).setFlags(Flags.DISJOINT);
            }
            offset += layout.storeSize(piece.type());
        }
        return reinterpret(b.trunc(Objects.requireNonNull(joined), integerFor(type)), type);
    }

    /** The same bytes as another type of the same store size. */
    Value reinterpret(Value value, Type type) {
        Type source = value.type();
        if (source == type) {
            return value;
        }
        if (source.scalar().isPointer()) {
            return reinterpret(b.ptrToInt(value, addressBits(source)), type);
        }
        if (type.scalar().isPointer()) {
            return b.intToPtr(reinterpret(value, addressBits(type)), type);
        }
        if (source.bits() == type.bits()) {
            return b.bitcast(value, type);
        }
        return b.bitcast(
                b.zextOrTrunc(
                        b.bitcast(value, b.types().integer(source.bits())),
                        b.types().integer(type.bits())),
                type);
    }

    /** The size of a vector's lanes if they are whole bytes; otherwise 0. */
    long laneBytes(Type type) {
        return type.isVector() && layout.bits(type.scalar()) % Byte.SIZE == 0
                ? layout.bits(type.scalar()) / Byte.SIZE
                : 0;
    }

    private Type integerFor(Type type) {
        return b.types().integer((int) layout.storeSize(type) * Byte.SIZE);
    }

    private Type addressBits(Type pointer) {
        return pointer.withScalar(b.types().integer(layout.pointerBits(pointer.addressSpace())));
    }
}
