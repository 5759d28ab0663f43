package dev.wavesmith.ir;

import dev.wavesmith.base.Internal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** How a target lays values out in memory. Sizes, offsets and alignments are in bytes. Thread-safe. */
public final class DataLayout {
    private static final String VECTORS = "v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024";
    private static final String AMDGCN = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32"
            + "-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-" + VECTORS
            + "-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9";
    private static final String SPIRV64 = "e-i64:64-" + VECTORS + "-n8:16:32:64-G1";
    private static final LayoutRules EMPTY = new LayoutRules("");

    // The layouts that nearly every module has are read once, when they are first needed.
    private static final class Amdgcn {
        static final LayoutRules RULES = new LayoutRules(AMDGCN);
    }

    private static final class Spirv64 {
        static final LayoutRules RULES = new LayoutRules(SPIRV64);
    }

    private record StructLayout(List<Type> fields, List<Long> offsets, long size, long alignment) {}

    private final LayoutRules rules;
    private final Map<StructType, StructLayout> structs = new ConcurrentHashMap<>();

    private DataLayout(LayoutRules rules) {
        this.rules = rules;
    }

    /**
     * Reads the string of {@code target datalayout}.
     *
     * @throws IllegalArgumentException if it is malformed
     */
    public static DataLayout parse(String text) {
        return new DataLayout(
                switch (text) {
                    case "" -> EMPTY;
                    case AMDGCN -> Amdgcn.RULES;
                    case SPIRV64 -> Spirv64.RULES;
                    default -> new LayoutRules(text);
                });
    }

    /** The layout that LLVM 22 gives an AMDGPU or SPIR-V triple; for others, the empty layout. */
    public static DataLayout of(Triple triple) {
        String architecture = triple.architecture();
        if (triple.isAmdgcn()) {
            return parse(AMDGCN);
        }
        if (!triple.isSpirv()) {
            return parse("");
        }
        if (architecture.startsWith("spirv32") || architecture.equals("spir")) {
            return parse("e-p:32:32-i64:64-" + VECTORS + "-n8:16:32:64-G1");
        }
        if (!architecture.contains("64")) {
            return parse("e-i64:64-" + VECTORS + "-n8:16:32:64-G10");
        }
        return parse(
                switch (triple.vendor()) {
                    case "amd" -> "e-i64:64-" + VECTORS + "-n32:64-S32-G1-P4-A0";
                    case "intel" -> "e-i64:64-" + VECTORS + "-n8:16:32:64-G1-P9-A0";
                    default -> SPIRV64;
                });
    }

    public boolean isBigEndian() {
        return rules.bigEndian;
    }

    public int allocaAddressSpace() {
        return rules.allocaAddressSpace;
    }

    public int globalAddressSpace() {
        return rules.globalAddressSpace;
    }

    public int programAddressSpace() {
        return rules.programAddressSpace;
    }

    public int pointerBits(int addressSpace) {
        return rules.pointer(addressSpace).bits();
    }

    /** The width in which getelementptr computes offsets. */
    public int indexBits(int addressSpace) {
        return rules.pointer(addressSpace).indexBits();
    }

    /** The size in bits: 1 for {@code i1}, 96 for {@code <3 x i32>}. */
    public long bits(Type type) {
        if (type.bits() != 0 && !type.isVector()) {
            return type.bits();
        }
        if (type.isPointer()) {
            return pointerBits(type.addressSpace());
        }
        if (type.isVector()) {
            return type.lanes() * bits(type.scalar());
        }
        if (type instanceof ArrayType array) {
            return array.elementCount() * allocationSize(array.element()) * Byte.SIZE;
        }
        if (type instanceof StructType struct) {
            return layout(struct).size * Byte.SIZE;
        }
        if (type instanceof TargetType) {
            return pointerBits(0);
        }
        throw new IllegalArgumentException(type + " has no size");
    }

    /** How many bytes a store writes: 12 for {@code <3 x i32>}. */
    public long storeSize(Type type) {
        return (bits(type) + Byte.SIZE - 1) >>> 3;
    }

    /** The distance between the elements of an array: 16 for {@code <3 x i32>}. */
    public long allocationSize(Type type) {
        return type.isAggregate() ? storeSize(type) : alignUp(storeSize(type), alignment(type));
    }

    /** The alignment that the ABI demands. */
    public long alignment(Type type) {
        return alignment(type, false);
    }

    public long preferredAlignment(Type type) {
        return alignment(type, true);
    }

    /** The alignment that a variable states, or else its type's. */
    public long alignment(GlobalVariable variable) {
        if (variable.alignment() != 0) {
            return variable.alignment();
        }
        return variable.valueType().isSized() ? alignment(variable.valueType()) : 1;
    }

    /** Where an element of a struct, array or vector starts. */
    public long offset(Type aggregate, int index) {
        return aggregate instanceof StructType struct ? layout(struct).offsets.get(index) : index * stride(aggregate);
    }

    /** The distance between the elements of an array or vector. */
    public long stride(Type sequence) {
        return sequence.isVector() ? storeSize(sequence.scalar()) : allocationSize(sequence.elementType(0));
    }

    /** The first multiple of {@code alignment}, a power of two, that is not below {@code value}. */
    @Internal
    public static long alignUp(long value, long alignment) {
        return (value + alignment - 1) & -alignment;
    }

    /** The alignment that is left {@code offset} bytes after an aligned address. */
    @Internal
    public static long alignmentAt(long alignment, long offset) {
        return Long.lowestOneBit(alignment | offset);
    }

    private long alignment(Type type, boolean preferred) {
        if (type instanceof ArrayType array) {
            return alignment(array.element(), preferred);
        }
        if (type instanceof StructType struct) {
            long least = preferred ? rules.aggregate().preferredAlignment() : 1;
            return Math.max(least, layout(struct).alignment);
        }
        LayoutRules.Rule rule;
        if (type.isInteger()) {
            rule = rules.integer(type.bits());
        } else if (type.isFloat() || type.isVector()) {
            rule = type.isFloat() ? rules.floating(type.bits()) : rules.vector(bits(type));
            if (rule == null) {
                return Long.highestOneBit(2 * storeSize(type) - 1);
            }

        } else {
            rule = rules.pointer(type.isPointer() ? type.addressSpace() : 0);
        }
        return preferred ? rule.preferredAlignment() : rule.abiAlignment();
    }

    @SuppressWarnings("ReferenceEquality") // A struct that was given a new body has a new list.
    private StructLayout layout(StructType struct) {
        StructLayout known = structs.get(struct);
        if (known != null && known.fields == struct.fields()) {
            return known;
        }
        List<Long> offsets = new ArrayList<>();
        long size = 0;
        long alignment = 1;
        for (Type field : struct.fields()) {
            long fieldAlignment = struct.isPacked() ? 1 : alignment(field);
            size = alignUp(size, fieldAlignment);
            offsets.add(size);
            size += allocationSize(field);
            alignment = Math.max(alignment, fieldAlignment);
        }
        StructLayout layout = new StructLayout(struct.fields(), offsets, alignUp(size, alignment), alignment);
        structs.put(struct, layout);
        return layout;
    }

    /** The string of {@code target datalayout}. */
    @Override
    public String toString() {
        return rules.text;
    }
}
