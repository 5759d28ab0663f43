package dev.wavesmith.run.interpreter.semantics;

import dev.wavesmith.ir.AtomicOperation;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.internal.BufferAccess;
import dev.wavesmith.run.hsa.BufferDescriptor;
import dev.wavesmith.run.interpreter.machine.Action;
import dev.wavesmith.run.interpreter.machine.Operands;
import dev.wavesmith.run.interpreter.machine.ValueBytes;
import java.math.BigInteger;
import java.util.Map;
import java.util.function.ToLongFunction;

/**
 * Accesses to buffers without a format, through intrinsics and through buffer pointers. One that is out of range reads
 * zero and writes nothing; hardware checks the range of each dword on its own.
 */
final class BufferAccesses {
    private static final int BASE_BITS = 48;
    private static final int RESOURCE_SPACE = 8;

    /** A pointer of this address space is a resource above an offset of 32 bits. */
    private static final int POINTER_SPACE = 7;

    private static final Map<String, AtomicOperation> ATOMICS = Map.ofEntries(
            Map.entry("swap", AtomicOperation.XCHG),
            Map.entry("add", AtomicOperation.ADD),
            Map.entry("sub", AtomicOperation.SUB),
            Map.entry("smin", AtomicOperation.MIN),
            Map.entry("umin", AtomicOperation.UMIN),
            Map.entry("smax", AtomicOperation.MAX),
            Map.entry("umax", AtomicOperation.UMAX),
            Map.entry("and", AtomicOperation.AND),
            Map.entry("or", AtomicOperation.OR),
            Map.entry("xor", AtomicOperation.XOR),
            Map.entry("inc", AtomicOperation.UINC_WRAP),
            Map.entry("dec", AtomicOperation.UDEC_WRAP),
            Map.entry("fadd", AtomicOperation.FADD),
            Map.entry("fmin", AtomicOperation.FMIN),
            Map.entry("fmax", AtomicOperation.FMAX));

    /** Where an access goes, and how many of its bytes are in range. */
    private record Place(long address, int inRange) {}

    private BufferAccesses() {}

    static Action makeResource(Instruction call) {
        int space = call.type().addressSpace();
        if (space != RESOURCE_SPACE && space != POINTER_SPACE) {
            throw NoModel.operation(call);
        }
        return Action.whole(x -> {
            BigInteger high = BigInteger.valueOf(x.bits(3) << Integer.SIZE | Integer.toUnsignedLong((int) x.bits(2)));
            long low = x.bits(1) << BASE_BITS | (x.bits(0) & ((1L << BASE_BITS) - 1));
            BigInteger resource = high.shiftLeft(Long.SIZE).or(new BigInteger(Long.toUnsignedString(low)));
            x.set(space == POINTER_SPACE ? resource.shiftLeft(Integer.SIZE) : resource);
        });
    }

    static Action intrinsic(Instruction call, DataLayout layout) {
        BufferAccess access = BufferAccess.of(call);
        AtomicOperation operation = ATOMICS.get(access.atomicOperation());
        boolean isAtomic = access.family() == Intrinsic.AMDGCN_BUFFER_ATOMIC;
        if (access.format() != BufferAccess.Format.NONE
                || access.family() == Intrinsic.AMDGCN_BUFFER_LOAD_LDS
                || (isAtomic && operation == null && !access.atomicOperation().equals("cmpswap"))) {
            throw NoModel.operation(call);
        }
        int size = (int) layout.storeSize(call.type().isVoid() ? call.operand(0).type() : call.type());
        return Action.raw(x -> {
            BufferDescriptor buffer =
                    BufferDescriptor.of(ImageAccesses.words(x, access.resourceArgument(), BufferDescriptor.WORDS), 0);
            long index = access.indexed() ? x.defined(access.indexArgument(), "an index") : 0;
            Place place = place(x, buffer, index, x.defined(access.offsetArgument(), "an offset"), size, isAtomic);
            place = new Place(place.address + x.defined(access.scalarOffsetArgument(), "an offset"), place.inRange);
            if (access.family() == Intrinsic.AMDGCN_BUFFER_STORE) {
                store(x, place, size);
            } else if (!isAtomic || place.inRange == 0) {
                load(x, place, size);
            } else if (operation == null) {
                MemoryActions.compareAndSwap(x, place.address, x.bits(1), 0);
            } else {
                MemoryActions.update(x, place.address, 0, operation, call.hasUses());
            }
        });
    }

    static boolean goesThroughPointer(Instruction instruction) {
        boolean makesAddress = instruction.is(Opcode.GETELEMENTPTR) || instruction.is(Opcode.ADDRSPACECAST);
        if (!makesAddress && !instruction.opcode().isMemoryAccess()) {
            return false;
        }
        Type type = makesAddress ? instruction.type() : instruction.pointer().type();
        return type.isPointer()
                && type.addressSpace() == POINTER_SPACE
                && instruction.module().triple().isAmdgcn();
    }

    static Action throughPointer(Instruction instruction, DataLayout layout) {
        if (instruction.is(Opcode.ADDRSPACECAST)
                && instruction.operand(0).type().addressSpace() == RESOURCE_SPACE) {
            return Action.whole(x -> x.set(x.big(0, false).shiftLeft(Integer.SIZE)));
        } else if (instruction.is(Opcode.GETELEMENTPTR)) {
            ToLongFunction<Operands> distance = MemoryActions.distance(instruction, layout);
            return Action.whole(x -> {
                long offset = Integer.toUnsignedLong((int) (x.bits(0) + distance.applyAsLong(x)));
                x.set(x.big(0, false)
                        .shiftRight(Integer.SIZE)
                        .shiftLeft(Integer.SIZE)
                        .or(BigInteger.valueOf(offset)));
            });
        } else if (!instruction.opcode().isMemoryAccess()) {
            throw NoModel.operation(instruction);
        }
        int size = (int) layout.storeSize(instruction.accessType());
        return Action.raw(x -> access(x, instruction, size));
    }

    private static void access(Operands x, Instruction access, int size) {
        long offset = Integer.toUnsignedLong((int) x.defined(access.pointerIndex(), "an address"));
        BufferDescriptor buffer =
                BufferDescriptor.of(ImageAccesses.words(x, access.pointerIndex(), 1 + BufferDescriptor.WORDS), 1);
        Place place = place(x, buffer, 0, offset, size, access.isAtomic());
        if (access.is(Opcode.STORE)) {
            store(x, place, size);
        } else if (access.is(Opcode.LOAD) || place.inRange == 0) {
            load(x, place, size);
        } else if (access.is(Opcode.ATOMICRMW)) {
            MemoryActions.update(x, place.address, 1, access.atomicOperation(), access.hasUses());
        } else {
            long old = MemoryActions.compareAndSwap(x, place.address, x.defined(1, "an expected value"), 2);
            x.setSecond(old == x.bits(1) ? 1 : 0);
        }
    }

    private static Place place(
            Operands x, BufferDescriptor buffer, long index, long offset, int size, boolean isWhole) {
        int inRange = size;
        while (inRange > 0 && !buffer.contains(index, offset, inRange)) {
            inRange = isWhole ? 0 : Math.max(0, inRange - Integer.BYTES);
        }
        if (inRange == 0) {
            x.didNothing();
        }
        return new Place(buffer.address(index, offset), inRange);
    }

    private static void store(Operands x, Place place, int size) {
        ValueBytes bytes = x.item().memory().buffer(size, false);
        x.register(0).pack(x.frame(), bytes, 0);
        x.item().memory().store(place.address, place.inRange, bytes, false);
    }

    private static void load(Operands x, Place place, int size) {
        x.item().memory().buffer(size, false);
        x.result().unpack(x.frame(), x.item().memory().load(place.address, place.inRange, false), 0);
    }
}
