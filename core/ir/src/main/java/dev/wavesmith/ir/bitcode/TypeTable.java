package dev.wavesmith.ir.bitcode;

import static dev.wavesmith.ir.bitcode.BitcodeException.expect;
import static dev.wavesmith.ir.bitcode.BitcodeException.require;

import dev.wavesmith.base.input.Limits;
import dev.wavesmith.ir.FunctionType;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.SpecialType;
import dev.wavesmith.ir.StructType;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Types;
import dev.wavesmith.ir.upgrade.ForeignTypes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The types of a file, by number. Typed pointers are read as opaque ones, so no type refers to a later one. */
final class TypeTable {
    static final int COUNT = 1;
    static final int OPAQUE = 6;
    static final int INTEGER = 7;
    static final int TYPED_POINTER = 8;
    static final int ARRAY = 11;
    static final int VECTOR = 12;
    static final int LITERAL_STRUCT = 18;
    static final int NAME = 19;
    static final int NAMED_STRUCT = 20;
    static final int FUNCTION = 21;
    static final int POINTER = 25;
    static final int TARGET = 26;
    private static final int MMX = 17;
    private static final int AMX = 24;
    private static final int BYTE = 27;
    static final Map<Integer, Type> SIMPLE = Map.ofEntries(
            Map.entry(2, Type.VOID),
            Map.entry(3, Type.FLOAT),
            Map.entry(4, Type.DOUBLE),
            Map.entry(5, Type.LABEL),
            Map.entry(10, Type.HALF),
            Map.entry(13, Type.X86_FP80),
            Map.entry(14, Type.FP128),
            Map.entry(15, Type.PPC_FP128),
            Map.entry(16, Type.METADATA),
            Map.entry(22, Type.TOKEN),
            Map.entry(23, Type.BFLOAT));

    private final IrModule module;
    private final List<Type> types = new ArrayList<>();
    private final TreeSizes<Type> sizes = new TreeSizes<>("a type", Limits.TYPE_PARTS);
    private final List<Type> pendingParts = new ArrayList<>();
    private String pendingName = "";
    private int unnamedStructs;
    private boolean hasBytes;

    TypeTable(IrModule module) {
        this.module = module;
    }

    Type get(long number) {
        return BitcodeException.select(types, number, "type number");
    }

    Type integer(long bits) {
        require(bits > 0 && bits <= Limits.INTEGER_BITS, "an integer type has no bits, or too many");
        return module.types().integer((int) bits);
    }

    Type pointer(long addressSpace) {
        return module.types().pointer(RecordFields.addressSpace(addressSpace));
    }

    FunctionType function(long number) {
        return expect(FunctionType.class, get(number), "the type of a function");
    }

    /** Whether the file has one of LLVM 23's byte types, which are read as integers. */
    boolean hasBytes() {
        return hasBytes;
    }

    void read(Bitstream stream) {
        while (stream.nextRecord()) {
            RecordFields fields = stream.fields();
            if (fields.code == NAME) {
                pendingName = fields.text();
            } else if (fields.code != COUNT) {
                pendingParts.clear();
                types.add(type(fields));
                sizes.add(types.getLast(), pendingParts);
            }
        }
    }

    private Type type(RecordFields fields) {
        Types table = module.types();
        return switch (fields.code) {
            case INTEGER, BYTE -> {
                hasBytes |= fields.code == BYTE;
                yield integer(fields.next());
            }
            case MMX, AMX -> ForeignTypes.standIn(table, fields.code == MMX ? "x86_mmx" : "x86_amx");
            case POINTER -> pointer(fields.next());
            case TYPED_POINTER -> {
                fields.skip(1);
                yield pointer(fields.optional());
            }
            case ARRAY -> {
                long length = fields.next();
                if (length < 0 || length > Limits.ARRAY_LENGTH) {
                    throw new BitcodeException("an array has more than " + Limits.ARRAY_LENGTH + " elements");
                }
                yield table.array(member(part(fields)), length);
            }
            case VECTOR -> vector(fields);
            case OPAQUE -> module.addStruct(takeName());
            case LITERAL_STRUCT, NAMED_STRUCT -> struct(fields);
            case FUNCTION -> {
                boolean variadic = fields.next() != 0;
                yield table.function(part(fields), parts(fields, fields.remaining()), variadic);
            }
            case TARGET -> {
                List<Type> parameters = parts(fields, fields.nextInt());
                List<Integer> integers = new ArrayList<>();
                while (fields.hasNext()) {
                    integers.add(fields.nextInt());
                }
                yield table.target(takeName(), parameters, integers);
            }
            default -> {
                Type simple = SIMPLE.get(fields.code);
                if (simple == null) {
                    throw BitcodeException.unknown("type record", fields.code);
                }
                yield simple;
            }
        };
    }

    private Type vector(RecordFields fields) {
        long lanes = fields.next();
        Type element = part(fields);
        if (fields.optional() != 0) {
            return ForeignTypes.standIn(module.types(), ForeignTypes.SCALABLE_VECTOR);
        }
        if (lanes < 1
                || lanes > Limits.VECTOR_LANES
                || !(element.isInteger() || element.isFloat() || element.isPointer())) {
            throw new BitcodeException("unsupported vector of " + lanes + " x " + element);
        }
        return module.types().vector(element, (int) lanes);
    }

    private Type struct(RecordFields fields) {
        boolean packed = fields.next() != 0;
        List<Type> members = parts(fields, fields.remaining());
        members.forEach(TypeTable::member);
        if (fields.code == LITERAL_STRUCT) {
            return module.types().struct(members, packed);
        }
        StructType struct = module.addStruct(takeName());
        struct.setBody(members, packed);
        return struct;
    }

    private static Type member(Type type) {
        require(!(type instanceof SpecialType) && !(type instanceof FunctionType), "an array or struct holds no data");
        return type;
    }

    private String takeName() {
        String name = pendingName.isEmpty() ? Integer.toString(unnamedStructs++) : pendingName;
        pendingName = "";
        return name;
    }

    private List<Type> parts(RecordFields fields, int count) {
        List<Type> parts = new ArrayList<>();
        while (parts.size() < count) {
            parts.add(part(fields));
        }
        return parts;
    }

    private Type part(RecordFields fields) {
        Type part = get(fields.next());
        pendingParts.add(part);
        return part;
    }
}
