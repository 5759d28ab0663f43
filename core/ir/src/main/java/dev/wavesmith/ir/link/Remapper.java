package dev.wavesmith.ir.link;

import dev.wavesmith.ir.Attachment;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantFloat;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.ConstantString;
import dev.wavesmith.ir.ConstantZero;
import dev.wavesmith.ir.Constants;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.GlobalAlias;
import dev.wavesmith.ir.GlobalValue;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.IntegerType;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Metadata;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.MetadataOperand;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.PointerType;
import dev.wavesmith.ir.StructType;
import dev.wavesmith.ir.TargetType;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Types;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.DebugRecord;
import dev.wavesmith.ir.internal.Rebuilder;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Rewrites code in place for another module: its types, its constants, and the globals that they mention. */
final class Remapper extends Rebuilder {
    private final UnaryOperator<GlobalValue> globals;
    private final Set<MetadataNode> visited = new HashSet<>();

    Remapper(IrModule target, UnaryOperator<GlobalValue> globals) {
        super(target);
        this.globals = globals;
    }

    @Override
    protected Type otherType(Type type) {
        Types table = module.types();
        return switch (type) {
            case IntegerType integer -> table.integer(integer.bits());
            case PointerType pointer -> table.pointer(pointer.addressSpace());
            case StructType struct -> struct(struct);
            case TargetType other ->
                table.target(other.name(), types(other.typeParameters()), other.integerParameters());
            default -> type;
        };
    }

    /** A named struct becomes the target's of the same name, or of that name less its number, if their bodies agree. */
    private Type struct(StructType struct) {
        List<Type> fields = types(struct.fields());
        String name = struct.name();
        if (name == null) {
            return module.types().struct(fields, struct.isPacked());
        }
        for (String candidate : List.of(name, name.replaceFirst("\\.\\d+$", ""))) {
            StructType known = module.struct(candidate);
            if (known != null && known.isOpaque() && !struct.isOpaque()) {
                known.setBody(fields, struct.isPacked());
            }
            if (known != null
                    && (struct.isOpaque()
                            || (known.fields().equals(fields) && known.isPacked() == struct.isPacked()))) {
                return known;
            }
        }
        StructType added = module.addStruct(name);
        if (!struct.isOpaque()) {
            added.setBody(fields, struct.isPacked());
        }
        return added;
    }

    @Override
    protected Constant otherConstant(Constant constant, Type type) {
        Constants table = module.constants();
        return switch (constant) {
            case ConstantInt integer -> table.integer(type, integer.signedBigValue());
            case ConstantFloat number -> table.floatBits(type, number.bits(), number.highBits());
            case ConstantZero _ -> table.zero(type);
            case ConstantString string -> table.string(string.bytes());
            default -> table.cast(Opcode.ADDRSPACECAST, globals.apply((GlobalValue) constant), type);
        };
    }

    /** Rewrites what a global of the target holds: its metadata, and its body, initializer or aliasee. */
    void contents(GlobalValue global) {
        attachments(global.attachments());
        switch (global) {
            case Function function -> function.instructions().forEach(this::instruction);
            case GlobalAlias alias -> alias.setAliasee(constant(alias.aliasee()));
            case GlobalVariable variable ->
                variable.setInitializer(variable.initializer() == null ? null : constant(variable.initializer()));
        }
    }

    private void instruction(Instruction instruction) {
        instruction.setType(type(instruction.type()));
        if (instruction.is(Opcode.CALL) || instruction.is(Opcode.ALLOCA) || instruction.is(Opcode.GETELEMENTPTR)) {
            instruction.setSourceType(type(instruction.sourceType()));
        }
        if (instruction.is(Opcode.CALL)) {
            instruction.setAttributeList(attributes(instruction.attributeList()));
        }
        for (int index = 0; index < instruction.operandCount(); index++) {
            instruction.setOperand(index, value(instruction.operand(index)));
        }
        attachments(instruction.attachments());
        metadata(instruction.debugLocation());
        for (DebugRecord record : instruction.debugRecords()) {
            record.values().forEach(value -> record.replaceValue(value, value(value)));
            metadata(record.variable());
            metadata(record.location());
        }
    }

    private Value value(Value value) {
        if (value instanceof MetadataOperand operand) {
            return new MetadataOperand(Objects.requireNonNull(metadata(operand.metadata())));
        }
        return value instanceof Constant constant ? constant(constant) : value;
    }

    private void attachments(List<Attachment> attachments) {
        attachments.forEach(attachment -> metadata(attachment.node()));
    }

    /** Nodes are changed in place and returned. */
    @Nullable
    Metadata metadata(@Nullable Metadata root) {
        if (!(root instanceof MetadataNode first)) {
            return root instanceof Metadata.Wrapped(Value value) ? new Metadata.Wrapped(value(value)) : root;
        }
        Deque<MetadataNode> pending = new ArrayDeque<>(List.of(first));
        while (!pending.isEmpty()) {
            MetadataNode node = pending.pop();
            int count = visited.add(node) ? node.operandCount() : 0;
            for (int index = 0; index < count; index++) {
                if (node.operand(index) instanceof MetadataNode inner) {
                    pending.push(inner);
                } else {
                    node.setOperand(index, metadata(node.operand(index)));
                }
            }
        }
        return root;
    }
}
