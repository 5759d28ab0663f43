package dev.wavesmith.ir.internal;

import dev.wavesmith.ir.ArrayType;
import dev.wavesmith.ir.PointerType;
import dev.wavesmith.ir.StructType;
import dev.wavesmith.ir.TargetType;
import dev.wavesmith.ir.Type;
import java.util.List;

/** How types are spelt in the names of overloaded intrinsics. */
public final class TypeMangling {
    private static final List<String> BEFORE_NUMBER = List.of("i", "f", "bf", "ppcf", "v", "p", "a");
    private static final List<String> BEFORE_NAME = List.of("s_", "sl_", "f_", "tspirv", "tamdgcn", "isVoid");
    private static final List<String> KEYWORDS = List.of("half", "bfloat", "float", "double", "ptr", "<");

    private TypeMangling() {}

    /** Appends a type's spelling, such as {@code v4f32} or {@code p1}. */
    public static void append(StringBuilder name, Type type) {
        if (type instanceof PointerType pointer) {
            name.append('p').append(pointer.addressSpace());
            Type pointee = pointer.pointee();
            if (pointee != null) {
                append(name, pointee);
            }
        } else if (type instanceof StructType struct) {
            appendStruct(name, struct);
        } else if (type.isVector() || type instanceof ArrayType) {
            append(name.append(type.isVector() ? 'v' : 'a').append(type.elementCount()), type.elementType(0));
        } else if (type.isFloat()) {
            name.append(type == Type.BFLOAT ? "bf" : "f").append(type.bits());
        } else if (type instanceof TargetType target) {
            name.append('t').append(target.name());
            for (Type parameter : target.typeParameters()) {
                append(name.append('_'), parameter);
            }
            for (int parameter : target.integerParameters()) {
                name.append('_').append(parameter);
            }
            name.append('t');
        } else {
            name.append(type.isVoid() ? "isVoid" : type.toString());
        }
    }

    private static void appendStruct(StringBuilder name, StructType struct) {
        if (struct.name() != null) {
            name.append("s_").append(struct.name());
        } else {
            name.append("sl_");
            for (Type field : struct.fields()) {
                append(name, field);
            }
        }
        name.append('s');
    }

    /** Whether a type starts at this index as IR text spells it. */
    public static boolean isKeywordAt(String name, int index) {
        return KEYWORDS.stream().anyMatch(keyword -> name.startsWith(keyword, index));
    }

    /** Whether a mangled type starts at this index. */
    public static boolean startsAt(String name, int index) {
        for (String prefix : BEFORE_NUMBER) {
            int end = index + prefix.length();
            if (name.startsWith(prefix, index) && end < name.length() && Character.isDigit(name.charAt(end))) {
                return true;
            }
        }
        for (String prefix : BEFORE_NAME) {
            if (name.startsWith(prefix, index)) {
                return true;
            }
        }
        return false;
    }
}
