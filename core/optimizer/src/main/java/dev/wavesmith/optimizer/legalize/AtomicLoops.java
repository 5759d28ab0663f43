package dev.wavesmith.optimizer.legalize;

import dev.wavesmith.ir.AtomicOperation;
import dev.wavesmith.ir.AtomicOrdering;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.optimizer.analysis.AccessMetadata;
import dev.wavesmith.optimizer.analysis.AliasScopes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes {@code atomicrmw} as a loop around {@code cmpxchg}. Atomics on less than a word, loads, stores and
 * {@code cmpxchg} among them, work on the aligned word around their value.
 */
public final class AtomicLoops implements Expansion {
    private final int wordBytes;

    public AtomicLoops() {
        this(Words.BYTES);
    }

    /** @param wordBytes the size of the narrowest atomic that is left: 4 or 8 */
    public AtomicLoops(int wordBytes) {
        this.wordBytes = wordBytes;
    }

    @Override
    public @Nullable Value expand(Builder b, Instruction atomic) {
        if (!atomic.opcode().isMemoryAccess() || !atomic.isAtomic()) {
            return null;
        }
        long size = b.dataLayout().storeSize(atomic.accessType());
        if (size > Long.BYTES || Long.bitCount(size) != 1 || atomic.alignment() < size) {
            throw atomic.error("an atomic operation must be on 1, 2, 4 or 8 bytes, and aligned to its size");
        }
        if (atomic.is(Opcode.ATOMICRMW)) {
            return update(b, atomic);
        }
        if (size >= wordBytes) {
            return null;
        }
        return switch (atomic.opcode()) {
            case LOAD -> narrowLoad(b, atomic);
            case STORE -> narrowStore(b, atomic);
            default -> narrowExchange(b, atomic);
        };
    }

    private Value narrowLoad(Builder b, Instruction load) {
        Field field = Field.of(b, load, wordBytes);
        return field.get(b, inMannerOf(load, field.guess(b, load).setAtomic(load.ordering(), load.syncScope())));
    }

    private static Value narrowStore(Builder b, Instruction store) {
        AtomicOrdering ordering =
                store.ordering() == AtomicOrdering.UNORDERED ? AtomicOrdering.MONOTONIC : store.ordering();
        Instruction exchange =
                b.atomicRmw(AtomicOperation.XCHG, store.pointer(), store.operand(0), ordering, store.syncScope());
        return inMannerOf(store, exchange.setAlignment(store.alignment()));
    }

    /** Makes an access as volatile as the one that it stands for, with the same promises about the memory. */
    private static Instruction inMannerOf(Instruction original, Instruction access) {
        AccessMetadata.copy(original, access);
        // The word also holds neighbours, about which these say nothing.
        for (String kind : List.of(AliasScopes.OWN, AliasScopes.AVOIDED, "invariant.load")) {
            access.setMetadata(kind, null);
        }
        return access.setFlags(original.flags() & Flags.VOLATILE);
    }

    /** Does the work of an atomic operation with a plain load and store, for memory that no one else sees. */
    public static Value withoutContention(Builder b, Instruction atomic) {
        Value operand = atomic.operand(1);
        int flags = atomic.flags() & Flags.VOLATILE;
        Value old = b.load(operand.type(), atomic.pointer(), atomic.alignment()).setFlags(flags);
        if (atomic.is(Opcode.ATOMICRMW)) {
            b.store(apply(b, atomic.atomicOperation(), old, operand), atomic.pointer(), atomic.alignment())
                    .setFlags(flags);
            return old;
        }
        Value equal = b.icmp(Predicate.EQ, old, operand);
        b.store(b.select(equal, atomic.operand(2), old), atomic.pointer(), atomic.alignment())
                .setFlags(flags);
        return Scalars.pair(b, atomic.type(), old, equal);
    }

    /** Where the value lies in the word that is exchanged. {@code shift} is null if it fills the word. */
    private record Field(
            Value address, Type word, Type type, @Nullable Value shift) {
        static Field of(Builder b, Instruction atomic, int wordBytes) {
            Type type = atomic.accessType();
            int bits = (int) b.dataLayout().bits(type);
            Value pointer = atomic.pointer();
            if (bits >= wordBytes * Byte.SIZE) {
                return new Field(pointer, b.types().integer(bits), type, null);
            }
            Type word = b.types().integer(wordBytes * Byte.SIZE);
            if (atomic.alignment() >= wordBytes) {
                return new Field(pointer, word, type, b.zero(word));
            }
            Value excess = b.and(b.ptrToInt(pointer, b.indexType(pointer.type())), wordBytes - 1);
            Value shift = b.shl(b.zextOrTrunc(excess, word), Integer.numberOfTrailingZeros(Byte.SIZE));
            return new Field(b.pointerAdd(pointer, b.neg(excess)), word, type, shift);
        }

        Value get(Builder b, Value contents) {
            Value bits = shift == null
                    ? contents
                    : b.trunc(b.lshr(contents, shift), b.types().integer(type.bits()));
            return Scalars.fromInteger(b, bits, type);
        }

        Value set(Builder b, Value contents, Value value) {
            if (shift == null) {
                return type.isPointer() ? b.ptrToInt(value, word) : b.bitcast(value, word);
            }
            Value others = b.and(contents, b.not(b.shl(Scalars.constant(b, word, Scalars.mask(type.bits())), shift)));
            return b.or(others, b.shl(b.zext(b.bitcast(value, b.types().integer(type.bits())), word), shift));
        }

        /** A first guess at the contents; a stale one costs only a round of the loop. */
        Instruction guess(Builder b, Instruction atomic) {
            return b.load(word, address, word.bits() / Byte.SIZE)
                    .setAtomic(AtomicOrdering.MONOTONIC, atomic.syncScope());
        }

        Value exchange(Builder b, Instruction atomic, Value expected, Value replacement, AtomicOrdering onFailure) {
            Instruction exchange =
                    b.cmpxchg(address, expected, replacement, atomic.ordering(), onFailure, atomic.syncScope());
            return inMannerOf(atomic, exchange);
        }
    }

    private Value update(Builder b, Instruction atomic) {
        Field field = Field.of(b, atomic, wordBytes);
        Value guess = field.guess(b, atomic);
        Flow.Repeat loop = Flow.repeat(b, atomic, "atomic");
        Instruction expected = loop.variable(guess);
        Value updated = apply(b, atomic.atomicOperation(), field.get(b, expected), atomic.operand(1));
        Value exchange = field.exchange(b, atomic, expected, field.set(b, expected, updated), AtomicOrdering.MONOTONIC);
        Value found = b.extractValue(exchange, 0);
        loop.assign(expected, found);
        loop.repeatWhile(b.not(b.extractValue(exchange, 1)));
        return field.get(b, found);
    }

    /** Tries again as long as it is only the neighbouring bytes that differ. */
    private Value narrowExchange(Builder b, Instruction atomic) {
        Field field = Field.of(b, atomic, wordBytes);
        Value guess = field.guess(b, atomic);
        Flow.Repeat loop = Flow.repeat(b, atomic, "atomic");
        Instruction neighbours = loop.variable(guess);
        Value expected = field.set(b, neighbours, atomic.operand(1));
        Value replacement = field.set(b, neighbours, atomic.operand(2));
        Value exchange = field.exchange(b, atomic, expected, replacement, atomic.failureOrdering());
        Value found = b.extractValue(exchange, 0);
        Value succeeded = b.extractValue(exchange, 1);
        Value old = field.get(b, found);
        loop.assign(neighbours, found);
        loop.repeatWhile(b.and(b.not(succeeded), b.icmp(Predicate.EQ, old, atomic.operand(1))));
        return Scalars.pair(b, atomic.type(), old, succeeded);
    }

    private static Value apply(Builder b, AtomicOperation operation, Value old, Value operand) {
        Type type = old.type();
        return switch (operation) {
            case XCHG -> operand;
            case ADD -> b.add(old, operand);
            case SUB -> b.sub(old, operand);
            case AND -> b.and(old, operand);
            case NAND -> b.not(b.and(old, operand));
            case OR -> b.or(old, operand);
            case XOR -> b.xor(old, operand);
            case MAX -> b.intrinsic(Intrinsic.SMAX, type, old, operand);
            case MIN -> b.intrinsic(Intrinsic.SMIN, type, old, operand);
            case UMAX -> b.intrinsic(Intrinsic.UMAX, type, old, operand);
            case UMIN -> b.intrinsic(Intrinsic.UMIN, type, old, operand);
            case FADD -> b.fadd(old, operand);
            case FSUB -> b.fsub(old, operand);
            case FMAX -> b.intrinsic(Intrinsic.MAXNUM, type, old, operand);
            case FMIN -> b.intrinsic(Intrinsic.MINNUM, type, old, operand);
            case FMAXIMUM -> b.intrinsic(Intrinsic.MAXIMUM, type, old, operand);
            case FMINIMUM -> b.intrinsic(Intrinsic.MINIMUM, type, old, operand);
            case UINC_WRAP -> b.select(b.icmp(Predicate.UGE, old, operand), b.zero(type), b.add(old, 1));
            case UDEC_WRAP -> b.intrinsic(Intrinsic.UMIN, type, b.add(old, -1), operand);
            case USUB_COND -> b.select(b.icmp(Predicate.UGE, old, operand), b.sub(old, operand), old);
            case USUB_SAT -> b.intrinsic(Intrinsic.USUB_SAT, type, old, operand);
        };
    }
}
