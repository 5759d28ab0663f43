package dev.wavesmith.spirv.vulkan;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.SpirSpace;
import dev.wavesmith.ir.pass.FunctionPass;
import dev.wavesmith.optimizer.legalize.AtomicLoops;
import dev.wavesmith.optimizer.legalize.ExpandOperations;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;

/**
 * Vulkan has addresses only for buffers; local and private memory is reached by indexing typed arrays. So the objects
 * that share pointers go into one array, a pool, and a pointer to them becomes a number: the pool's tag plus an offset.
 *
 * <p>Expects accesses of numbers, pointers and vectors of them, and none through a generic pointer. Afterwards each
 * access is either of one element, through {@link Primitive#ELEMENT}, or of a buffer, with at most four aligned lanes.
 */
public final class PoolMemory implements FunctionPass {
    static final int MAX_LANES = 4;

    private final ShaderLayout layout;

    private record Key(PointerClasses.Node pointers, int space) {}

    public PoolMemory(ShaderLayout layout) {
        this.layout = layout;
    }

    @Override
    public void run(Function function) {
        Collection<PoolMembers> pools = sort(function);
        if (pools.stream().anyMatch(PoolMembers::mixesAtomics)) {
            widenAtomics(function, pools);
            pools = sort(function);
        }
        for (Instruction access : function.instructions()) {
            if (access.opcode().isMemoryAccess() && Spaces.isInBuffer(access.pointer())) {
                fitToBuffer(access);
            }
        }
        Map<Value, Value> addresses = new HashMap<>();
        for (PoolMembers members : pools) {
            members.lower(layout.of(function).pools, addresses);
        }
        for (Instruction user : function.instructions()) {
            for (int index = 0; index < user.operandCount(); index++) {
                if (addresses.get(user.operand(index)) instanceof Value address) {
                    user.setOperand(index, address);
                }
            }
        }
    }

    private static Collection<PoolMembers> sort(Function function) {
        PointerClasses classes = new PointerClasses(function);
        Map<Key, PoolMembers> pools = new LinkedHashMap<>();
        for (Value object : classes.objects()) {
            Key key = new Key(classes.classOf(object), Spaces.of(object));
            pools.computeIfAbsent(key, _ -> new PoolMembers(function, key.space()))
                    .objects
                    .add(object);
        }
        for (Instruction access : function.instructions()) {
            if (access.opcode().isMemoryAccess() && !Spaces.isInBuffer(access.pointer())) {
                Key key = new Key(classes.classOf(access.pointer()), Spaces.of(access.pointer()));
                if (key.space() > SpirSpace.LOCAL) {
                    throw access.error("Vulkan has no address space " + key.space());
                }
                pools.computeIfAbsent(key, _ -> new PoolMembers(function, key.space()))
                        .accesses
                        .add(access);
            }
        }
        return pools.values();
    }

    /** An array has one type, so atomics of 32 bits beside those of 64 become loops on the latter. */
    private static void widenAtomics(Function function, Collection<PoolMembers> pools) {
        Set<Instruction> narrow = Collections.newSetFromMap(new IdentityHashMap<>());
        for (PoolMembers members : pools) {
            if (members.mixesAtomics()) {
                members.accesses.stream()
                        .filter(access -> access.isAtomic() && members.sizeOf(access) < Long.BYTES)
                        .forEach(narrow::add);
            }
        }
        AtomicLoops loops = new AtomicLoops(Long.BYTES);
        ExpandOperations.expandAll(function, (b, access) -> {
            Value result = narrow.contains(access) ? loops.expand(b, access) : null;
            // A store has become an exchange, which is as narrow.
            if (access.is(Opcode.STORE) && result instanceof Instruction exchange) {
                narrow.add(exchange);
            }
            return result;
        });
    }

    private static void fitToBuffer(Instruction access) {
        Builder b = Builder.before(access);
        Type type = AccessParts.withoutPointers(access.accessType());
        int size = (int) b.dataLayout().storeSize(type);
        if (access.isAtomic()) {
            requireWhole(access, size);
            return;
        }
        int laneBytes = (int) Math.min(size / type.lanes(), access.alignment());
        Type lane = laneBytes == size / type.lanes() ? type.scalar() : b.types().integer(laneBytes * Byte.SIZE);
        int lanes = size / laneBytes;
        int together = lanes <= MAX_LANES ? lanes : Math.min(Integer.lowestOneBit(lanes), MAX_LANES);
        Type piece = b.types().scalarOrVector(lane, together);
        if (piece != access.accessType()) {
            IntFunction<Value> address = index -> b.pointerAdd(access.pointer(), (long) index * together * laneBytes);
            AccessParts.split(b, access, piece, AccessParts.at(b, access, address));
        }
    }

    static void requireWhole(Instruction atomic, long size) {
        if (size > Long.BYTES
                || atomic.alignment() < size
                || atomic.accessType().isVector()) {
            throw atomic.error("Vulkan needs an atomic to be on an aligned scalar of at most 64 bits");
        }
    }
}
