package dev.wavesmith.spirv.mapping;

import dev.wavesmith.ir.ArrayType;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.StructType;
import dev.wavesmith.ir.Type;
import dev.wavesmith.spirv.assemble.SpirvEnvironment;
import dev.wavesmith.spirv.assemble.TypeDeclarations;
import dev.wavesmith.spirv.assemble.Unsupported;
import dev.wavesmith.spirv.grammar.Extension;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** Which of IR's types SPIR-V has, with some extensions. */
public record Legality(boolean hasEveryWidth, boolean hasInt4, boolean hasBfloat) {
    public static final Legality CORE = new Legality(false, false, false);

    public static Legality of(SpirvEnvironment environment) {
        return new Legality(
                environment.has(Extension.SPV_ALTERA_arbitrary_precision_integers),
                environment.has(Extension.SPV_INTEL_int4),
                environment.has(Extension.SPV_KHR_bfloat16));
    }

    /** Whether SPIR-V can compute with a type. Aggregates count as legal, since they are only moved about. */
    public boolean isLegal(Type type) {
        if (type.isVector()) {
            return TypeDeclarations.isLegalLength(type.lanes())
                    && !type.scalar().isPointer()
                    && isLegal(type.scalar())
                    && (type.scalar().bits() <= 4 || !type.scalar().isInteger() || CORE.isLegal(type.scalar()));
        }
        if (type.isInteger()) {
            return type == Type.I1
                    || TypeDeclarations.isLegalWidth(type.bits())
                    || (hasInt4 && type.bits() == 4)
                    || (hasEveryWidth && type.bits() < Long.SIZE);
        }
        return !type.isFloat()
                || type == Type.HALF
                || type == Type.FLOAT
                || type == Type.DOUBLE
                || (hasBfloat && type == Type.BFLOAT);
    }

    /** Refuses a type that legalization could not get rid of, rather than compute in the one that carries it. */
    public void require(Type type) {
        if (!isLegal(type)) {
            throw new Unsupported("SPIR-V cannot do this on " + type);
        }
    }

    public boolean hasLegalTypes(Instruction instruction) {
        for (int index = 0; index < instruction.operandCount(); index++) {
            if (!isLegal(instruction.operand(index).type())) {
                return false;
            }
        }
        return isLegal(instruction.type());
    }

    /** Whether a type has a counterpart that is laid out in the same way. */
    public static boolean keepsLayout(Type type) {
        Type inner = type;
        while (inner instanceof ArrayType array && hasLegalLength(array)) {
            inner = array.element();
        }
        return inner instanceof StructType struct
                ? fieldsKeepLayout(struct)
                : !inner.isAggregate() && scalarKeepsLayout(inner);
    }

    private static boolean hasLegalLength(ArrayType array) {
        return array.elementCount() > 0 && array.elementCount() <= Integer.MAX_VALUE;
    }

    private static boolean fieldsKeepLayout(StructType type) {
        Set<Type> seen = Collections.newSetFromMap(new IdentityHashMap<>(8));
        Deque<Type> pending = new ArrayDeque<>(List.of(type));
        while (!pending.isEmpty()) {
            Type next = pending.pop();
            if (next instanceof StructType struct) {
                if (seen.add(struct)) {
                    pending.addAll(struct.fields());
                }
            } else if (next instanceof ArrayType array && hasLegalLength(array)) {
                pending.push(array.element());
            } else if (next instanceof ArrayType || !scalarKeepsLayout(next)) {
                return false;
            }
        }
        return true;
    }

    private static boolean scalarKeepsLayout(Type type) {
        return CORE.isLegal(type) || type == Type.BFLOAT || (type.isInteger() && type.bits() < Long.SIZE);
    }
}
