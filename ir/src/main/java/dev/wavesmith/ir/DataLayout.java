package dev.wavesmith.ir;

import dev.wavesmith.base.input.Limits;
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
    private static final String BUILT_IN =
            "p:64:64-i1:8-i8:8-i16:16-i32:32-i64:32:64-f16:16-f32:32-f64:64-f128:128-v64:64-v128:128-a:0:64";

    /** One entry of the layout string. {@code key} is a pointer's address space, and otherwise the width. */
    private record Rule(char kind, int key, int bits, int abiAlignment, int preferredAlignment, int indexBits) {}

    private record StructLayout(List<Type> fields, List<Long> offsets, long size, long alignment) {}

    private final String text;
    private final List<Rule> rules = new ArrayList<>();
    private final Map<StructType, StructLayout> structs = new ConcurrentHashMap<>();
    private int allocaAddressSpace;
    private int globalAddressSpace;
    private int programAddressSpace;
    private boolean bigEndian;

    private DataLayout(String text) {
        this.text = text;
        for (String entry : (text.isEmpty() ? BUILT_IN : BUILT_IN + "-" + text).split("-", -1)) {
            try {
                parseEntry(entry);
            } catch (NumberFormatException | IndexOutOfBoundsException malformed) {
                throw new IllegalArgumentException("malformed entry '" + entry + "' in the data layout", malformed);
            }
        }
    }

    /**
     * Reads the string of {@code target datalayout}.
     *
     * @throws IllegalArgumentException if it is malformed
     */
    public static DataLayout parse(String text) {
        return new DataLayout(text);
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
        return parse("e-i64:64-" + VECTORS
                + switch (triple.vendor()) {
                    case "amd" -> "-n32:64-S32-G1-P4-A0";
                    case "intel" -> "-n8:16:32:64-G1-P9-A0";
                    default -> "-n8:16:32:64-G1";
                });
    }

    private void parseEntry(String entry) {
        char kind = entry.charAt(0);
        String[] fields = entry.substring(1).split(":", -1);
        switch (kind) {
            case 'e', 'E' -> bigEndian = kind == 'E';
            case 'A' -> allocaAddressSpace = Integer.parseInt(fields[0]);
            case 'G' -> globalAddressSpace = Integer.parseInt(fields[0]);
            case 'P' -> programAddressSpace = Integer.parseInt(fields[0]);
            case 'p' -> {
                int bits = width(fields[1]);
                int indexBits = fields.length > 4 ? width(fields[4]) : bits;
                addRule(kind, fields[0].isEmpty() ? 0 : Integer.parseInt(fields[0]), bits, fields, 2, indexBits);
            }
            case 'i', 'f', 'v' -> addRule(kind, width(fields[0]), 0, fields, 1, 0);
            case 'a' -> addRule(kind, 0, 0, fields, 1, 0);
            case 'm', 'n', 'S', 'F', 's' -> {}
            default -> throw new NumberFormatException();
        }
    }

    private static int width(String field) {
        int bits = Integer.parseInt(field);
        if (bits < 1 || bits > Limits.INTEGER_BITS) {
            throw new NumberFormatException();
        }
        return bits;
    }

    private void addRule(char kind, int key, int bits, String[] fields, int first, int indexBits) {
        int abi = Math.max(1, Integer.parseInt(fields[first]) / Byte.SIZE);
        int preferred =
                fields.length > first + 1 ? Math.max(abi, Integer.parseInt(fields[first + 1]) / Byte.SIZE) : abi;
        if (Integer.bitCount(abi) != 1 || Integer.bitCount(preferred) != 1) {
            throw new NumberFormatException();
        }
        Rule rule = new Rule(kind, key, bits, abi, preferred, indexBits);
        int index = indexOf(kind, key);
        if (index < 0) {
            rules.add(rule);
        } else {
            rules.set(index, rule);
        }
    }

    public boolean isBigEndian() {
        return bigEndian;
    }

    public int allocaAddressSpace() {
        return allocaAddressSpace;
    }

    public int globalAddressSpace() {
        return globalAddressSpace;
    }

    public int programAddressSpace() {
        return programAddressSpace;
    }

    public int pointerBits(int addressSpace) {
        return pointerRule(addressSpace).bits;
    }

    /** The width in which getelementptr computes offsets. */
    public int indexBits(int addressSpace) {
        return pointerRule(addressSpace).indexBits;
    }

    /** The size in bits: 1 for {@code i1}, 96 for {@code <3 x i32>}. */
    public long bits(Type type) {
        if (type.isInteger() || type.isFloat()) {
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
    public static long alignUp(long value, long alignment) {
        return (value + alignment - 1) & -alignment;
    }

    /** The alignment that is left {@code offset} bytes after an aligned address. */
    public static long alignmentAt(long alignment, long offset) {
        return Long.lowestOneBit(alignment | offset);
    }

    private long alignment(Type type, boolean preferred) {
        if (type instanceof ArrayType array) {
            return alignment(array.element(), preferred);
        }
        if (type instanceof StructType struct) {
            long least = preferred ? rules.get(indexOf('a', 0)).preferredAlignment : 1;
            return Math.max(least, layout(struct).alignment);
        }
        Rule rule;
        if (type.isInteger()) {
            rule = integerRule(type.bits());
        } else if (type.isFloat() || type.isVector()) {
            int index = indexOf(type.isFloat() ? 'f' : 'v', bits(type));
            if (index < 0) {
                return Long.highestOneBit(2 * storeSize(type) - 1);
            }
            rule = rules.get(index);
        } else {
            rule = pointerRule(type.isPointer() ? type.addressSpace() : 0);
        }
        return preferred ? rule.preferredAlignment : rule.abiAlignment;
    }

    /** The rule of the narrowest integer that is wide enough, or else of the widest. */
    private Rule integerRule(int bits) {
        Rule best = rules.get(indexOf('i', 1));
        for (int i = 0; i < rules.size(); i++) {
            Rule rule = rules.get(i);
            if (rule.kind == 'i' && (best.key < bits ? rule.key > best.key : rule.key >= bits && rule.key < best.key)) {
                best = rule;
            }
        }
        return best;
    }

    private Rule pointerRule(int addressSpace) {
        int index = indexOf('p', addressSpace);
        return rules.get(index < 0 ? indexOf('p', 0) : index);
    }

    private int indexOf(char kind, long key) {
        for (int i = 0; i < rules.size(); i++) {
            if (rules.get(i).key == key && rules.get(i).kind == kind) {
                return i;
            }
        }
        return -1;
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
        return text;
    }
}
