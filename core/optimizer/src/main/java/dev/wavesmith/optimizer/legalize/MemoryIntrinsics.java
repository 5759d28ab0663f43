package dev.wavesmith.optimizer.legalize;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.AddressSpaces;
import dev.wavesmith.ir.internal.AddressSpaces.Region;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes {@code memcpy}, {@code memmove} and {@code memset} as loads and stores: in a row if short, else in loops. */
public final class MemoryIntrinsics implements Expansion.OfCalls {
    private final int chunkBytes;
    private final int longestUnrolled;

    /**
     * @param chunkBytes how much one access moves: 1, or a power of two that is a whole number of words
     * @param longestUnrolled the most bytes that are moved without a loop
     */
    public MemoryIntrinsics(int chunkBytes, int longestUnrolled) {
        this.chunkBytes = chunkBytes;
        this.longestUnrolled = longestUnrolled;
    }

    @Override
    public @Nullable Value expand(Builder b, Instruction call) {
        return switch (call.intrinsic()) {
            case MEMCPY, MEMCPY_INLINE, MEMMOVE, MEMSET, MEMSET_INLINE -> {
                new Transfer(b, call).emit();
                yield call;
            }
            default -> null;
        };
    }

    /** Whether a move, from its second argument to its first, must run backwards; null if the two cannot overlap. */
    static @Nullable Value destinationIsHigher(Builder b, Instruction move) {
        Value to = move.operand(0);
        Value from = move.operand(1);
        if (to.type().addressSpace() == from.type().addressSpace()) {
            return b.icmp(Predicate.UGT, to, b.bitcast(from, to.type()));
        }
        AddressSpaces spaces = AddressSpaces.of(b.module());
        if (spaces.region(from) == Region.CONSTANT || !spaces.region(to).mayOverlap(spaces.region(from))) {
            return null;
        }
        Type flat = b.types().pointer(Math.max(0, spaces.numberOf(Region.FLAT)));
        for (Value pointer : List.of(to, from)) {
            if (spaces.region(pointer) == Region.UNKNOWN
                    && b.dataLayout().bits(pointer.type()) != b.dataLayout().bits(flat)) {
                throw move.error("a move between '" + from.type() + "' and '" + to.type()
                        + "' cannot tell how they overlap; use llvm.memcpy if they do not");
            }
        }
        return b.icmp(Predicate.UGT, b.addrSpaceCast(to, flat), b.addrSpaceCast(from, flat));
    }

    private final class Transfer {
        private final Builder b;
        private final Instruction call;
        private final Value destination;
        private final Value source;
        private final Value length;
        private final boolean fills;
        private final int flags;

        Transfer(Builder b, Instruction call) {
            this.b = b;
            this.call = call;
            destination = call.operand(0);
            fills = !call.operand(1).type().isPointer();
            source = fills ? repeatedInWord(call.operand(1)) : call.operand(1);
            Type offsetType = b.indexType(destination.type());
            if (!fills && b.indexType(source.type()).bits() < offsetType.bits()) {
                offsetType = b.indexType(source.type());
            }
            length = Scalars.resize(b, call.operand(2), offsetType);
            flags = Scalars.isZero(call.operand(3)) ? 0 : Flags.VOLATILE;
        }

        private Value repeatedInWord(Value fill) {
            int everyByte = 0x01010101;
            return fill instanceof ConstantInt constant
                    ? b.i32((int) constant.unsignedValue() * everyByte)
                    : b.mul(b.zext(fill, Type.I32), everyByte);
        }

        void emit() {
            if (length instanceof ConstantInt bytes
                    && Long.compareUnsigned(bytes.unsignedValue(), longestUnrolled) <= 0) {
                inRow(0, (int) bytes.unsignedValue());
                return;
            }
            Value chunked = length instanceof ConstantInt bytes
                    ? offset(bytes.unsignedValue() & -chunkBytes)
                    : b.and(length, -chunkBytes);
            Value backwards = call.is(Intrinsic.MEMMOVE) ? destinationIsHigher(b, call) : null;
            if (backwards == null) {
                chunks(call, chunked, true);
                remainder(call, chunked, true);
                return;
            }
            Instruction down = Flow.ifThen(b, call, backwards, "move.down");
            remainder(down, chunked, false);
            chunks(down, chunked, false);
            Instruction up = Flow.ifThen(b, call, b.placeBefore(call).not(backwards), "move.up");
            chunks(up, chunked, true);
            remainder(up, chunked, true);
        }

        private Value offset(long bytes) {
            return b.constant(length.type(), bytes);
        }

        private void chunks(Instruction at, Value end, boolean upwards) {
            loop(at, offset(0), end, chunkBytes, upwards);
        }

        private void remainder(Instruction at, Value start, boolean upwards) {
            if (length instanceof ConstantInt bytes) {
                inRow(bytes.unsignedValue() & -chunkBytes, (int) (bytes.unsignedValue() & (chunkBytes - 1)));
            } else if (chunkBytes > 1) {
                loop(at, start, length, 1, upwards);
            }
        }

        private void loop(Instruction at, Value start, Value end, int step, boolean upwards) {
            boolean surelyRuns = start instanceof Constant && end instanceof Constant && start != end;
            Instruction position = surelyRuns ? at : Flow.ifThen(b, at, b.icmp(Predicate.NE, start, end), "copy.any");
            Flow.Repeat loop = Flow.repeat(b, position, "copy");
            Instruction cursor = loop.variable(upwards ? start : end);
            Value next = b.add(cursor, upwards ? step : -step);
            Value offset = upwards ? cursor : next;
            write(read(offset, step, step), offset, step);
            loop.assign(cursor, next);
            loop.repeatWhile(b.icmp(Predicate.NE, next, upwards ? end : start));
            b.placeBefore(at);
        }

        /** Reads everything before it writes anything, so the two ranges may overlap. */
        private void inRow(long start, int bytes) {
            List<Value> pieces = new ArrayList<>();
            for (int done = 0; done < bytes; done += pieces.getLast().type().bits() / Byte.SIZE) {
                int size = Math.min(chunkBytes, bytes - done);
                size = size >= Words.BYTES ? size - size % Words.BYTES : Integer.highestOneBit(size);
                pieces.add(read(offset(start + done), start + done, size));
            }
            long position = start;
            for (Value piece : pieces) {
                write(piece, offset(position), position);
                position += piece.type().bits() / Byte.SIZE;
            }
        }

        /** The offset is a multiple of {@code stride}. */
        private Value read(Value offset, long stride, int size) {
            Type type = size < Words.BYTES
                    ? b.types().integer(size * Byte.SIZE)
                    : b.types().scalarOrVector(Type.I32, size / Words.BYTES);
            if (!fills) {
                return b.load(type, address(source, offset), alignment(1, stride))
                        .setFlags(flags);
            }
            if (!type.isVector()) {
                return Scalars.resize(b, source, type);
            }
            return source instanceof Constant word
                    ? b.constants().splat(type, word)
                    : b.vector(Collections.nCopies(type.lanes(), source));
        }

        private void write(Value value, Value offset, long stride) {
            b.store(value, address(destination, offset), alignment(0, stride)).setFlags(flags);
        }

        private Value address(Value base, Value offset) {
            return Scalars.isZero(offset)
                    ? base
                    : b.pointerAdd(base, Scalars.resize(b, offset, b.indexType(base.type())))
                            .setFlags(Flags.INBOUNDS | Flags.NUSW);
        }

        private long alignment(int argument, long stride) {
            return DataLayout.alignmentAt(
                    call.attributeList().parameter(argument).alignment(), stride);
        }
    }
}
