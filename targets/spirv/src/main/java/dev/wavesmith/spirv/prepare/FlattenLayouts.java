package dev.wavesmith.spirv.prepare;

import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.Attribute;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantFloat;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.StructType;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Undefined;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.pass.ModulePass;
import dev.wavesmith.spirv.format.ModuleSection;
import dev.wavesmith.spirv.mapping.Legality;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/**
 * Turns memory into plain bytes where SPIR-V has no type with its layout: arrays of no elements, vectors of odd
 * lengths, integers of more than 64 bits, and whatever holds those. Addresses into it become byte offsets.
 */
public final class FlattenLayouts implements ModulePass {
    private static final List<String> POINTEE_ATTRIBUTES = List.of("byval", "byref", "sret");

    private record Piece(Constant value, long offset) {}

    @Override
    public void run(IrModule module) {
        for (GlobalVariable variable : module.variables()) {
            if (!Legality.keepsLayout(variable.valueType()) && !variable.name().startsWith("llvm.")) {
                flatten(variable);
            }
        }
        for (Function function : module.functions()) {
            function.arguments().forEach(FlattenLayouts::flatten);
            flattenSourceTypes(function.instructions(Opcode.ALLOCA));
            flattenSourceTypes(function.instructions(Opcode.GETELEMENTPTR));
        }
    }

    private static void flattenSourceTypes(List<Instruction> instructions) {
        for (Instruction instruction : instructions) {
            if (!Legality.keepsLayout(instruction.sourceType())) {
                flatten(instruction);
            }
        }
    }

    private static Type bytes(IrModule module, Type type) {
        return module.types().array(Type.I8, Math.max(1, module.dataLayout().allocationSize(type)));
    }

    private static void flatten(Argument argument) {
        if (!argument.type().isPointer()) {
            return;
        }
        Function function = argument.function();
        for (String key : POINTEE_ATTRIBUTES) {
            Type type = argument.attributes().type(key);
            if (type != null && !Legality.keepsLayout(type)) {
                Attribute flat = Attribute.of(key, bytes(function.module(), type));
                function.setAttributeList(function.attributeList()
                        .withParameter(argument.index(), argument.attributes().with(flat)));
            }
        }
    }

    private static void flatten(Instruction instruction) {
        Type type = instruction.sourceType();
        if (instruction.is(Opcode.ALLOCA)) {
            instruction.setSourceType(bytes(instruction.module(), type));
            return;
        }
        Builder b = Builder.before(instruction);
        DataLayout layout = b.dataLayout();
        Type offsets = b.indexType(instruction.type());
        Value offset = b.zero(offsets);
        for (int operand = 1; operand < instruction.operandCount(); operand++) {
            Value index = instruction.operand(operand);
            if (operand > 1 && type instanceof StructType && index instanceof ConstantInt field) {
                offset = b.add(offset, layout.offset(type, (int) field.signedValue()));
                type = type.elementType((int) field.signedValue());
            } else {
                long stride = operand == 1 ? layout.allocationSize(type) : layout.stride(type);
                offset = b.add(offset, b.mul(b.sextOrTrunc(index, offsets), stride));
                type = operand == 1 ? type : type.elementType(0);
            }
        }
        instruction.replaceWith(
                b.pointerAdd(instruction.pointer(), offset).setFlags(instruction.flags() & Flags.INBOUNDS));
    }

    private static void flatten(GlobalVariable variable) {
        IrModule module = variable.module();
        Type flat = bytes(module, variable.valueType());
        Constant initializer = variable.initializer();
        variable.setAlignment(module.dataLayout().alignment(variable));
        variable.setValueType(flat);
        if (initializer instanceof Undefined) {
            variable.setInitializer(module.constants().undef(flat));
        } else if (initializer != null) {
            variable.setInitializer(
                    initializer.isZero()
                            ? module.constants().zero(flat)
                            : module.constants().string(encode(variable, initializer)));
        }
    }

    private static byte[] encode(GlobalVariable variable, Constant contents) {
        IrModule module = variable.module();
        if (variable.valueType().elementCount() > ModuleSection.MAX_INSTRUCTION_WORDS) {
            throw variable.error("a SPIR-V constant cannot have so many bytes");
        }
        byte[] bytes = new byte[(int) variable.valueType().elementCount()];
        Deque<Piece> pending = new ArrayDeque<>(List.of(new Piece(contents, 0)));
        while (!pending.isEmpty()) {
            Piece piece = pending.pop();
            Constant value = piece.value();
            Type type = value.type();
            if (value.isZero() || value instanceof Undefined) {
                continue;
            }
            if (value instanceof ConstantInt || (value instanceof ConstantFloat && type.bits() <= Long.SIZE)) {
                BigInteger bits = value instanceof ConstantInt integer
                        ? integer.unsignedBigValue()
                        : BigInteger.valueOf(((ConstantFloat) value).bits());
                for (int index = 0; index < module.dataLayout().storeSize(type); index++) {
                    bytes[(int) piece.offset() + index] =
                            bits.shiftRight(index * Byte.SIZE).byteValue();
                }
                continue;
            }
            boolean hasWholeBytes =
                    type.isAggregate() || (type.isVector() && type.scalar().bits() % Byte.SIZE == 0);
            for (int index = 0; index < Math.max(1, type.elementCount()); index++) {
                Constant element = hasWholeBytes ? module.constants().element(value, index) : null;
                if (element == null) {
                    throw variable.error("SPIR-V has no type with the layout of " + contents.type());
                }
                pending.push(
                        new Piece(element, piece.offset() + module.dataLayout().offset(type, index)));
            }
        }
        return bytes;
    }
}
