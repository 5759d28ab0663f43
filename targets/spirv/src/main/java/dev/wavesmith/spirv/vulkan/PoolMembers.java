package dev.wavesmith.spirv.vulkan;

import dev.wavesmith.ir.AtomicOperation;
import dev.wavesmith.ir.AtomicOrdering;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.SpirSpace;
import dev.wavesmith.optimizer.analysis.Address;
import dev.wavesmith.optimizer.legalize.Scalars;
import dev.wavesmith.spirv.reflection.Reflection;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;

/**
 * The objects and accesses of one pool. Its element is the type of its accesses if they agree, the integer of its
 * atomics if it has any, and else the widest integer that all are made of.
 */
final class PoolMembers {
    /** The distance between the tags of pools. */
    private static final int MAX_POOL_BYTES = 1 << 24;

    /** Each access repeats at most so many steps of its address, which keeps a long chain of them linear. */
    private static final int LONGEST_CHAIN = 8;

    private static final String SCOPE = "workgroup";

    final List<Value> objects = new ArrayList<>();
    final List<Instruction> accesses = new ArrayList<>();
    private final IdentityHashMap<Value, Value> offsets = new IdentityHashMap<>();
    private final Function function;
    private final DataLayout sizes;
    private final boolean isLocal;

    PoolMembers(Function function, int space) {
        this.function = function;
        this.sizes = function.module().dataLayout();
        this.isLocal = space == SpirSpace.LOCAL;
    }

    long sizeOf(Instruction access) {
        return sizes.storeSize(access.accessType());
    }

    boolean mixesAtomics() {
        return accesses.stream()
                        .filter(Instruction::isAtomic)
                        .mapToLong(this::sizeOf)
                        .distinct()
                        .count()
                > 1;
    }

    /** Adds the pool to the list, and the numbers that now stand for its variables to {@code addresses}. */
    void lower(List<ShaderLayout.Pool> pools, Map<Value, Value> addresses) {
        int number = pools.size();
        long tag = Spaces.start(isLocal ? SpirSpace.LOCAL : SpirSpace.PRIVATE) + (number + 1L) * MAX_POOL_BYTES;
        Type element = element();
        int unit = (int) sizes.storeSize(element);
        pools.add(place(Builder.before(function.entry().first()), element, unit));
        for (Instruction access : accesses) {
            Builder b = Builder.before(access);
            UnaryOperator<Value> elementAt = index -> Primitive.ELEMENT.call(b, Type.PTR, b.i32(number), index);
            int part = (int) Math.min(unit, grain(access));
            Value first = index(b, access.pointer(), part, tag);
            if (access.isAtomic()) {
                PoolMemory.requireWhole(access, sizeOf(access));
                access.setOperand(access.pointerIndex(), elementAt.apply(first));
            } else if (part == unit) {
                IntFunction<Value> place = index -> elementAt.apply(Scalars.add(b, first, b.i32(index)));
                AccessParts.split(b, access, element, AccessParts.at(b, access, place));
            } else {
                Type piece = b.types().integer(part * Byte.SIZE);
                AccessParts.split(b, access, piece, new SharedWords(b, elementAt, element, piece, first));
            }
        }
        replaceObjects(tag, addresses);
    }

    /** The most bytes that an access is made of in aligned parts. */
    private long grain(Instruction access) {
        return Math.min(Long.lowestOneBit(sizeOf(access)), access.alignment());
    }

    private Type element() {
        Type common = accesses.isEmpty()
                ? Type.I32
                : AccessParts.withoutPointers(accesses.getFirst().accessType());
        boolean agree = !common.isVector() || common.lanes() == 2 || common.lanes() == PoolMemory.MAX_LANES;
        long unit = Integer.BYTES;
        for (Instruction access : accesses) {
            if (access.isAtomic()) {
                return function.module().types().integer((int) sizeOf(access) * Byte.SIZE);
            }
            agree &= AccessParts.withoutPointers(access.accessType()) == common && access.alignment() >= sizeOf(access);
            unit = Math.min(unit, grain(access));
        }
        return agree ? common : function.module().types().integer((int) unit * Byte.SIZE);
    }

    /**
     * Parts that are narrower than the element. Other work-items may be writing the rest of it, so a store clears and
     * sets its own bits atomically.
     *
     * @param first where the access starts, counted in parts
     */
    private record SharedWords(Builder b, UnaryOperator<Value> elementAt, Type word, Type piece, Value first)
            implements AccessParts.Places {
        @Override
        public Value load(int index, Type type, long alignment) {
            Value contents = b.load(word, address(index)).setAtomic(AtomicOrdering.MONOTONIC, SCOPE);
            return b.trunc(b.lshr(contents, shift(index)), type);
        }

        @Override
        public void store(int index, Value value, long alignment) {
            Value address = address(index);
            Value shift = shift(index);
            Value others = b.not(b.shl(b.constant(word, (1L << piece.bits()) - 1), shift));
            b.atomicRmw(AtomicOperation.AND, address, others, AtomicOrdering.MONOTONIC, SCOPE);
            b.atomicRmw(
                    AtomicOperation.OR, address, b.shl(b.zext(value, word), shift), AtomicOrdering.MONOTONIC, SCOPE);
        }

        private Value address(int index) {
            return elementAt.apply(
                    b.lshr(b.add(first, index), Integer.numberOfTrailingZeros(word.bits() / piece.bits())));
        }

        private Value shift(int index) {
            return b.zext(b.and(b.mul(b.add(first, index), piece.bits()), word.bits() - 1), word);
        }
    }

    /** Gives each object its offset: first those of a known size, then the local arguments. */
    private ShaderLayout.Pool place(Builder b, Type element, int unit) {
        long end = 0;
        List<Instruction> arguments = new ArrayList<>();
        for (Value object : objects) {
            if (object instanceof Instruction call && call.is(Opcode.CALL)) {
                arguments.add(call);
                continue;
            }
            long alignment = object instanceof GlobalVariable variable
                    ? sizes.alignment(variable)
                    : ((Instruction) object).alignment();
            long offset = DataLayout.alignUp(end, Math.max(alignment, unit));
            offsets.put(object, b.i32((int) offset));
            end = offset + Math.min(room(object), MAX_POOL_BYTES);
            if (end >= MAX_POOL_BYTES) {
                throw function.error("the kernel needs too much " + (isLocal ? "local" : "private") + " memory");
            }
        }
        int bytes = (int)
                (arguments.isEmpty()
                        ? DataLayout.alignUp(Math.max(end, 1), unit)
                        : DataLayout.alignUp(end, Reflection.LOCAL_GRANULE));
        Value offset = b.i32(bytes);
        List<Integer> sizeIds = new ArrayList<>();
        for (Instruction argument : arguments) {
            offsets.put(argument, offset);
            sizeIds.add(Primitive.literal(argument, 0));
            offset = Scalars.add(b, offset, VulkanPrimitives.specialization(b, sizeIds.getLast()));
        }
        return new ShaderLayout.Pool(isLocal, element, unit, bytes, sizeIds);
    }

    private long room(Value object) {
        if (object instanceof GlobalVariable variable) {
            if (variable.isDeclaration()) {
                throw variable.error("Vulkan needs a local variable to be defined");
            }
            return sizes.allocationSize(variable.valueType());
        }
        Instruction alloca = (Instruction) object;
        if (!(alloca.operand(0) instanceof ConstantInt count)) {
            throw alloca.error("Vulkan has no allocas of a size that is not constant");
        }
        return Math.min(sizes.allocationSize(alloca.sourceType()), MAX_POOL_BYTES)
                * Math.clamp(count.unsignedValue(), 0, MAX_POOL_BYTES);
    }

    /** The element that a pointer is at. Steps of whole elements are counted as such, which drivers fold best. */
    private Value index(Builder b, Value pointer, int unit, long tag) {
        Value elements = b.i32(0);
        Value bytes = b.i32(0);
        long constant = 0;
        Value base = pointer;
        for (int depth = 0;
                depth < LONGEST_CHAIN && base instanceof Instruction gep && gep.is(Opcode.GETELEMENTPTR);
                depth++) {
            constant += Address.constantOffset(gep.sourceType(), gep.operands(), sizes);
            long[] strides = Address.strides(gep, sizes);
            for (int operand = 1; operand < strides.length; operand++) {
                if (gep.operand(operand) instanceof ConstantInt) {
                    continue;
                }
                Value steps = b.sextOrTrunc(gep.operand(operand), Type.I32);
                if (strides[operand] % unit == 0) {
                    elements = Scalars.add(b, elements, b.mul(steps, strides[operand] / unit));
                } else {
                    bytes = Scalars.add(b, bytes, b.mul(steps, strides[operand]));
                }
            }
            base = gep.operand(0);
        }
        Value known = offsets.get(base);
        bytes = Scalars.add(
                b,
                bytes,
                known != null ? known : b.sub(b.trunc(b.ptrToInt(base, Type.I64), Type.I32), b.i32((int) tag)));
        bytes = Scalars.add(b, bytes, b.i32((int) (constant % unit)));
        elements = Scalars.add(b, elements, Scalars.ashr(b, bytes, Integer.numberOfTrailingZeros(unit)));
        return Scalars.add(b, elements, b.i32((int) (constant / unit)));
    }

    private void replaceObjects(long tag, Map<Value, Value> addresses) {
        for (Value object : objects) {
            Value offset = Objects.requireNonNull(offsets.get(object));
            Builder b = offset instanceof Instruction sum
                    ? Builder.after(sum)
                    : Builder.before(function.entry().first());
            Value address = b.intToPtr(b.add(b.zext(offset, Type.I64), tag), object.type());
            if (object instanceof Instruction instruction) {
                instruction.replaceWith(address);
            } else {
                addresses.put(object, address);
            }
        }
    }
}
