package dev.wavesmith.ir.bitcode;

import dev.wavesmith.base.input.Limits;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.StructType;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The types of a file, by number. Typed pointers are read as opaque ones, so no type refers to a later one. */
final class TypeTable {
    private static final int COUNT = 1;
    private static final int OPAQUE = 6;
    private static final int INTEGER = 7;
    private static final int TYPED_POINTER = 8;
    private static final int ARRAY = 11;
    private static final int VECTOR = 12;
    private static final int LITERAL_STRUCT = 18;
    private static final int NAME = 19;
    private static final int NAMED_STRUCT = 20;
    private static final int FUNCTION = 21;
    private static final int POINTER = 25;
    private static final int TARGET = 26;
    private static final Map<Integer, Type> SIMPLE = Map.ofEntries(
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

    TypeTable(IrModule module) {
        this.module = module;
    }

    Type get(long number) {
        return BitcodeException.select(types, number, "type number");
    }

    Type integer(int bits) {
        return module.types().integer(bits);
    }

    void read(Bitstream stream) {
        while (stream.nextRecord()) {
            Fields fields = stream.fields();
            if (fields.code == NAME) {
                pendingName = fields.text();
            } else if (fields.code != COUNT) {
                pendingParts.clear();
                types.add(type(fields));
                sizes.add(types.getLast(), pendingParts);
            }
        }
    }

    private Type type(Fields fields) {
        Types table = module.types();
        return switch (fields.code) {
            case INTEGER -> table.integer(fields.nextInt());
            case POINTER -> table.pointer(fields.nextInt());
            case TYPED_POINTER -> {
                fields.skip(1);
                yield table.pointer((int) fields.optional());
            }
            case ARRAY -> {
                long length = fields.next();
                if (length < 0 || length > Limits.ARRAY_LENGTH) {
                    throw new BitcodeException("an array has more than " + Limits.ARRAY_LENGTH + " elements");
                }
                yield table.array(part(fields), length);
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

    private Type vector(Fields fields) {
        long lanes = fields.next();
        Type element = part(fields);
        if (lanes < 1
                || lanes > Limits.VECTOR_LANES
                || fields.optional() != 0
                || !(element.isInteger() || element.isFloat() || element.isPointer())) {
            throw new BitcodeException("unsupported vector of " + lanes + " x " + element);
        }
        return module.types().vector(element, (int) lanes);
    }

    private Type struct(Fields fields) {
        boolean packed = fields.next() != 0;
        List<Type> members = parts(fields, fields.remaining());
        if (fields.code == LITERAL_STRUCT) {
            return module.types().struct(members, packed);
        }
        StructType struct = module.addStruct(takeName());
        struct.setBody(members, packed);
        return struct;
    }

    private String takeName() {
        String name = pendingName.isEmpty() ? Integer.toString(unnamedStructs++) : pendingName;
        pendingName = "";
        return name;
    }

    private List<Type> parts(Fields fields, int count) {
        List<Type> parts = new ArrayList<>();
        while (parts.size() < count) {
            parts.add(part(fields));
        }
        return parts;
    }

    private Type part(Fields fields) {
        Type part = get(fields.next());
        pendingParts.add(part);
        return part;
    }
}
