package dev.wavesmith.ir.verify;

import dev.wavesmith.base.CompileException;
import dev.wavesmith.base.input.Limits;
import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.ArrayType;
import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.StructType;
import dev.wavesmith.ir.Type;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a valid module that is too large to compile or run, before any pass starts on it. Afterwards a pass may take a
 * value apart, walk a type without remembering where it has been, and count the bits of an object in a {@code long}.
 */
public final class SizeCheck {
    private static final String[] TYPED_ATTRIBUTES = {"byval", "byref"};

    /** The counts are not exact where they are large, but they do not overflow. */
    private record Size(double parts, double words, int widestInteger) {}

    private final Map<Type, Size> sizes = new HashMap<>();

    private SizeCheck() {}

    /** Throws a {@link CompileException} at the first thing that exceeds one of the {@link Limits}. */
    public static void check(IrModule module) {
        SizeCheck check = new SizeCheck();
        for (StructType struct : module.structs()) {
            if (check.sizeOf(struct).parts > Limits.TYPE_PARTS) {
                throw new CompileException("type " + struct + " has more than " + Limits.TYPE_PARTS + " parts");
            }
        }
        for (GlobalVariable variable : module.variables()) {
            if (check.isTooLargeAnObject(variable.valueType())) {
                throw variable.error(tooLargeAnObject());
            }
        }
        for (Function function : module.definitions()) {
            check.checkSignature(function);
            check.checkBody(function);
        }
    }

    private void checkSignature(Function function) {
        for (Argument argument : function.arguments()) {
            String problem = argument.hasUses() || !function.isKernel() ? problemOf(argument.type()) : null;
            for (String attribute : TYPED_ATTRIBUTES) {
                Type inMemory = argument.attributes().type(attribute);
                problem = inMemory != null && isTooLargeAnObject(inMemory) ? tooLargeAnObject() : problem;
            }
            if (problem != null || isTooLargeAnObject(argument.type())) {
                throw function.error(problem == null ? tooLargeAnObject() : problem);
            }
        }
        String problem = problemOf(function.returnType());
        if (problem != null) {
            throw function.error(problem);
        }
    }

    private void checkBody(Function function) {
        for (Instruction alloca : function.instructions(Opcode.ALLOCA)) {
            if (isTooLargeAnObject(alloca.sourceType())) {
                throw alloca.error(tooLargeAnObject());
            }
        }
        if (!function.mayHaveType(type -> problemOf(type) != null)) {
            return;
        }
        for (Block block : function.blocks()) {
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                String problem = problemOf(instruction.type());
                for (int i = 0; problem == null && i < instruction.operandCount(); i++) {
                    problem = problemOf(instruction.operand(i).type());
                }
                if (problem != null) {
                    throw instruction.error(problem);
                }
            }
        }
    }

    private @Nullable String problemOf(Type value) {
        if (!value.isAggregate() && value.lanes() <= Long.SIZE && value.scalar().bits() <= Long.SIZE) {
            return null;
        }
        Size size = sizeOf(value);
        if (size.widestInteger > Limits.COMPUTED_INTEGER_BITS) {
            return "an integer in code may have at most " + Limits.COMPUTED_INTEGER_BITS + " bits";
        }
        return size.words > Limits.VALUE_WORDS
                ? "a value may have at most " + Limits.VALUE_WORDS + " elements or 32-bit words; keep it in memory"
                : null;
    }

    private boolean isTooLargeAnObject(Type type) {
        return type.isAggregate() && sizeOf(type).words > Limits.OBJECT_WORDS;
    }

    private static String tooLargeAnObject() {
        return "an object may have at most " + Limits.OBJECT_WORDS + " elements or 32-bit words";
    }

    private Size sizeOf(Type type) {
        Size size = sizes.get(type);
        if (size == null) {
            size = measure(type);
            sizes.put(type, size);
        }
        return size;
    }

    /** What is empty counts as one word, since it takes as long to visit. */
    private Size measure(Type type) {
        if (type instanceof StructType struct) {
            Size sum = new Size(1, struct.fields().isEmpty() ? 1 : 0, 0);
            for (Type field : struct.fields()) {
                Size size = sizeOf(field);
                sum = new Size(
                        sum.parts + size.parts,
                        sum.words + size.words,
                        Math.max(sum.widestInteger, size.widestInteger));
            }
            return sum;
        }
        if (type instanceof ArrayType || type.isVector()) {
            Size element = sizeOf(type.elementType(0));
            return new Size(1 + element.parts, Math.max(type.elementCount(), 1) * element.words, element.widestInteger);
        }
        int bits = type.isInteger() ? type.bits() : 1;
        return new Size(1, Math.ceilDiv(bits, Integer.SIZE), bits);
    }
}
