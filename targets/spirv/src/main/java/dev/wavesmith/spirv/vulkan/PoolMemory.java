package dev.wavesmith.spirv.vulkan;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Undefined;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.pass.FunctionPass;
import dev.wavesmith.optimizer.analysis.Address;
import dev.wavesmith.optimizer.legalize.Scalars;
import dev.wavesmith.spirv.reflection.Reflection;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;

/**
 * Vulkan has addresses only for buffers; local and private memory is reached by indexing typed arrays. So the objects
 * that share pointers go into one array, a pool, and a pointer to them becomes a number: the pool's tag plus an offset.
 * A pool's element is the type of its accesses if they agree, and else the widest integer that all are made of.
 *
 * <p>Expects accesses of numbers, pointers and vectors of them, and none through a generic pointer.
 * Afterwards each access is either of one element, through
 * {@link Primitive#ELEMENT}, or of a buffer, with at most four aligned lanes.
 */
public final class PoolMemory implements FunctionPass {
    /** The distance between the tags of pools. */
    private static final int MAX_POOL_BYTES = 1 << 24;

    private static final int MAX_LANES = 4;

    private final Layout layout;

    private record Key(PointerClasses.Node pointers, int space) {}

    public PoolMemory(Layout layout) {
        this.layout = layout;
    }

    @Override
    public void run(Function function) {
        PointerClasses classes = new PointerClasses(function);
        Map<Key, Members> pools = new LinkedHashMap<>();
        for (Value object : classes.objects()) {
            Key key = new Key(classes.classOf(object), Spaces.of(object));
            pools.computeIfAbsent(key, _ -> new Members(function, key.space()))
                    .objects
                    .add(object);
        }
        List<Instruction> inBuffers = new ArrayList<>();
        for (Instruction access : function.instructions()) {
            if (access.opcode().isMemoryAccess()) {
                Key key = new Key(classes.classOf(access.pointer()), Spaces.memoryOf(access.pointer()));
                if (key.space() > Spaces.LOCAL) {
                    throw access.error("Vulkan has no address space " + key.space());
                }
                (key.space() == Spaces.GLOBAL
                                ? inBuffers
                                : pools.computeIfAbsent(key, _ -> new Members(function, key.space())).accesses)
                        .add(access);
            }
        }
        inBuffers.forEach(PoolMemory::fitToBuffer);
        for (Members members : pools.values()) {
            members.lower(layout.of(function).pools);
        }
    }

    private static void fitToBuffer(Instruction access) {
        Builder b = Builder.before(access);
        Type type = withoutPointers(access.accessType());
        int size = (int) b.dataLayout().storeSize(type);
        if (access.isAtomic()) {
            requireWhole(access, size >= Integer.BYTES && access.alignment() >= size && !type.isVector());
            return;
        }
        int laneBytes = (int) Math.min(size / type.lanes(), access.alignment());
        Type lane = laneBytes == size / type.lanes() ? type.scalar() : b.types().integer(laneBytes * Byte.SIZE);
        int lanes = size / laneBytes;
        int together = lanes <= MAX_LANES ? lanes : Math.min(Integer.lowestOneBit(lanes), MAX_LANES);
        Type piece = b.types().scalarOrVector(lane, together);
        if (piece != access.accessType()) {
            split(b, access, piece, index -> b.pointerAdd(access.pointer(), (long) index * together * laneBytes));
        }
    }

    private static void requireWhole(Instruction atomic, boolean isWhole) {
        if (!isWhole) {
            throw atomic.error("Vulkan needs an atomic to be on an aligned scalar of 32 or 64 bits, and local memory"
                    + " with atomics to have no narrower accesses");
        }
    }

    private static Type withoutPointers(Type type) {
        return type.scalar().isPointer() ? type.withScalar(Type.I64) : type;
    }

    /** Replaces a load or a store by some of another type, each at the place that goes with its number. */
    private static void split(Builder b, Instruction access, Type piece, IntFunction<Value> place) {
        Type type = access.accessType();
        Type numbers = withoutPointers(type);
        long pieceBytes = b.dataLayout().storeSize(piece);
        int count = (int) (b.dataLayout().storeSize(type) / pieceBytes);
        int width = piece.lanes();
        Type carrier = b.types().scalarOrVector(piece.scalar(), count * width);
        Value stored = access.is(Opcode.LOAD)
                ? null
                : b.bitcast(numbers == type ? access.operand(0) : b.ptrToInt(access.operand(0), numbers), carrier);
        List<Value> lanes = new ArrayList<>();
        for (int index = 0; index < count; index++) {
            long alignment = DataLayout.alignmentAt(access.alignment(), index * pieceBytes);
            Instruction part;
            if (stored == null) {
                part = b.load(piece, place.apply(index), alignment);
                lanes.addAll(lanesOf(b, part, 0, width));
            } else {
                part = b.store(join(b, lanesOf(b, stored, index * width, width)), place.apply(index), alignment);
            }
            part.setFlags(access.flags() & Flags.VOLATILE);
        }
        if (stored == null) {
            Value whole = b.bitcast(join(b, lanes), numbers);
            access.replaceAllUsesWith(numbers == type ? whole : b.intToPtr(whole, type));
        }
        access.erase();
    }

    private static List<Value> lanesOf(Builder b, Value value, int first, int count) {
        List<Value> lanes = new ArrayList<>();
        for (int lane = first; lane < first + count; lane++) {
            lanes.add(value.type().isVector() ? b.extractElement(value, lane) : value);
        }
        return lanes;
    }

    private static Value join(Builder b, List<Value> lanes) {
        return lanes.size() == 1 ? lanes.getFirst() : b.vector(lanes);
    }

    /** The objects and accesses of one pool. */
    private static final class Members {
        final List<Value> objects = new ArrayList<>();
        final List<Instruction> accesses = new ArrayList<>();
        private final IdentityHashMap<Value, Value> offsets = new IdentityHashMap<>();
        private final Function function;
        private final DataLayout sizes;
        private final boolean isLocal;

        Members(Function function, int space) {
            this.function = function;
            this.sizes = function.module().dataLayout();
            this.isLocal = space == Spaces.LOCAL;
        }

        void lower(List<Layout.Pool> pools) {
            int number = pools.size();
            long tag = Spaces.start(isLocal ? Spaces.LOCAL : Spaces.PRIVATE) + (number + 1L) * MAX_POOL_BYTES;
            Type element = element();
            int unit = (int) sizes.storeSize(element);
            Builder entry = Builder.before(function.entry().first());
            pools.add(place(entry, element, unit));
            for (Instruction access : accesses) {
                Builder b = Builder.before(access);
                Value first = index(b, access.pointer(), unit, tag);
                IntFunction<Value> place = index ->
                        Primitive.ELEMENT.call(b, Type.PTR, b.i32(number), Scalars.add(b, first, b.i32(index)));
                if (!access.isAtomic()) {
                    split(b, access, element, place);
                } else {
                    requireWhole(access, unit >= Integer.BYTES && unit == sizes.storeSize(access.accessType()));
                    access.setOperand(access.pointerIndex(), place.apply(0));
                }
            }
            replaceObjects(tag);
        }

        private Type element() {
            Type common = accesses.isEmpty()
                    ? Type.I32
                    : withoutPointers(accesses.getFirst().accessType());
            boolean agree = common.isVector() ? common.lanes() == 2 || common.lanes() == MAX_LANES : true;
            long unit = Long.BYTES;
            long wanted = Integer.BYTES;
            for (Instruction access : accesses) {
                long size = sizes.storeSize(access.accessType());
                agree &= withoutPointers(access.accessType()) == common
                        && access.alignment() >= size
                        && !access.isAtomic();
                unit = Math.min(unit, Math.min(Long.lowestOneBit(size), access.alignment()));
                wanted = access.isAtomic() ? Math.max(wanted, size) : wanted;
            }
            return agree ? common : function.module().types().integer((int) Math.min(unit, wanted) * Byte.SIZE);
        }

        /** Gives each object its offset: first those of a known size, then the local arguments. */
        private Layout.Pool place(Builder b, Type element, int unit) {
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
                end = offset + Math.min(sizeOf(object), MAX_POOL_BYTES);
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
            return new Layout.Pool(isLocal, element, unit, bytes, sizeIds);
        }

        private long sizeOf(Value object) {
            if (object instanceof GlobalVariable variable) {
                if (!(variable.initializer() instanceof Undefined)) {
                    throw variable.error("Vulkan needs a local variable to be defined as undef or poison");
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
            while (base instanceof Instruction gep && gep.is(Opcode.GETELEMENTPTR)) {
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

        private void replaceObjects(long tag) {
            for (Value object : objects) {
                Value offset = Objects.requireNonNull(offsets.get(object));
                Builder b = offset instanceof Instruction sum
                        ? Builder.after(sum)
                        : Builder.before(function.entry().first());
                Value address = b.intToPtr(b.add(b.zext(offset, Type.I64), tag), object.type());
                if (object instanceof Instruction instruction) {
                    instruction.replaceWith(address);
                } else {
                    function.instructions().forEach(user -> user.replaceOperand(object, address));
                }
            }
        }
    }
}
