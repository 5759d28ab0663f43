package dev.wavesmith.ir.text;

import dev.wavesmith.ir.ArrayType;
import dev.wavesmith.ir.Attachment;
import dev.wavesmith.ir.Attribute;
import dev.wavesmith.ir.AttributeList;
import dev.wavesmith.ir.AttributeSet;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantAggregate;
import dev.wavesmith.ir.ConstantExpression;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.FunctionType;
import dev.wavesmith.ir.GlobalAlias;
import dev.wavesmith.ir.GlobalValue;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Metadata;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.MetadataOperand;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.PointerType;
import dev.wavesmith.ir.StructType;
import dev.wavesmith.ir.TargetType;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.VectorType;
import dev.wavesmith.ir.internal.DebugRecord;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lists the named structs that a module uses, in the order in which LLVM comes across and prints them. */
final class StructFinder {
    private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    private final List<StructType> found = new ArrayList<>();

    private StructFinder() {}

    static List<StructType> find(IrModule module) {
        if (module.structs().isEmpty()) {
            return List.of();
        }
        StructFinder finder = new StructFinder();
        for (GlobalVariable variable : module.variables()) {
            finder.type(variable.valueType());
            finder.value(variable.initializer());
        }
        for (GlobalAlias alias : module.aliases()) {
            finder.type(alias.valueType());
            finder.value(alias.aliasee());
        }
        for (Function function : module.functions()) {
            finder.type(function.functionType());
            finder.attributes(function.attributeList());
            function.instructions().forEach(finder::instruction);
        }
        module.namedMetadata().values().forEach(nodes -> nodes.forEach(finder::metadata));
        module.functions().forEach(function -> finder.attachments(function.attachments()));
        module.variables().forEach(variable -> finder.attachments(variable.attachments()));
        return finder.found;
    }

    private void instruction(Instruction instruction) {
        type(instruction.type());
        instruction.operands().forEach(this::value);
        if (instruction.is(Opcode.GETELEMENTPTR) || instruction.is(Opcode.ALLOCA) || instruction.is(Opcode.CALL)) {
            type(instruction.sourceType());
        }
        attributes(instruction.attributeList());
        attachments(instruction.attachments());
        for (DebugRecord record : instruction.debugRecords()) {
            record.values().forEach(this::value);
        }
    }

    private void attributes(AttributeList attributes) {
        for (AttributeSet set : attributes.parameters()) {
            for (Attribute attribute : set.all()) {
                if (attribute.type() != null) {
                    type(attribute.type());
                }
            }
        }
    }

    private void attachments(List<Attachment> attachments) {
        for (Attachment attachment : attachments) {
            metadata(attachment.node());
        }
    }

    private void metadata(Metadata root) {
        Deque<Metadata> pending = new ArrayDeque<>(List.of(root));
        while (!pending.isEmpty()) {
            Metadata metadata = pending.pop();
            if (metadata instanceof Metadata.Wrapped wrapped) {
                value(wrapped.value());
            } else if (metadata instanceof MetadataNode node && seen.add(node)) {
                for (int i = node.operandCount() - 1; i >= 0; i--) {
                    Metadata operand = node.operand(i);
                    if (operand != null) {
                        pending.push(operand);
                    }
                }
            }
        }
    }

    private void value(@Nullable Value value) {
        if (value instanceof MetadataOperand operand) {
            metadata(operand.metadata());
        }
        if (!(value instanceof Constant) || value instanceof GlobalValue || !seen.add(value)) {
            return;
        }
        type(value.type());
        if (value instanceof ConstantExpression expression) {
            if (expression.opcode() == Opcode.GETELEMENTPTR) {
                type(expression.sourceType());
            }
            expression.operands().forEach(this::value);
        } else if (value instanceof ConstantAggregate aggregate) {
            aggregate.elements().forEach(this::value);
        }
    }

    private void type(Type root) {
        if (!seen.add(root)) {
            return;
        }
        Deque<Type> pending = new ArrayDeque<>(List.of(root));
        while (!pending.isEmpty()) {
            Type type = pending.pop();
            if (type instanceof StructType struct && struct.name() != null) {
                found.add(struct);
            }
            for (Type part : parts(type).reversed()) {
                if (seen.add(part)) {
                    pending.push(part);
                }
            }
        }
    }

    private static List<Type> parts(Type type) {
        return switch (type) {
            case StructType struct -> struct.fields();
            case ArrayType array -> List.of(array.element());
            case VectorType vector -> List.of(vector.scalar());
            case TargetType target -> target.typeParameters();
            case PointerType pointer -> pointer.pointee() == null ? List.of() : List.of(pointer.pointee());
            case FunctionType function -> {
                List<Type> parts = new ArrayList<>(function.parameters());
                parts.addFirst(function.returnType());
                yield parts;
            }
            default -> List.of();
        };
    }
}
