package dev.wavesmith.ir.bitcode;

import dev.wavesmith.ir.ArrayType;
import dev.wavesmith.ir.Attachment;
import dev.wavesmith.ir.Attribute;
import dev.wavesmith.ir.AttributeList;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantAggregate;
import dev.wavesmith.ir.ConstantExpression;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.FunctionType;
import dev.wavesmith.ir.GlobalAlias;
import dev.wavesmith.ir.GlobalValue;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.InlineAsm;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Metadata;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.MetadataOperand;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.StructType;
import dev.wavesmith.ir.TargetType;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.DebugRecord;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Numbers all that the records of a module will refer to, since the tables precede their uses. Every constant and every
 * metadata node is the module's; only what names an instruction or an argument belongs to a function.
 */
final class Numbering {
    /** Bitcode stores inline assembly among the constants, with the type that it is called by. */
    record Assembly(InlineAsm code, FunctionType type) {}

    /** Parts come before the types that hold them. */
    final RecordNumbers<Type> types = new RecordNumbers<>();

    /** The globals, and then each {@link Constant} and {@link Assembly}. */
    final RecordNumbers<Object> values = new RecordNumbers<>();

    /** The empty list is number 0. */
    final RecordNumbers<AttributeList> attributeLists = new RecordNumbers<>(List.of(AttributeList.EMPTY));

    final RecordNumbers<String> strings = new RecordNumbers<>();

    /** Nodes and constants. Their numbers follow those of the strings. */
    final RecordNumbers<Metadata> metadata = new RecordNumbers<>();

    final RecordNumbers<String> kinds = new RecordNumbers<>();
    final RecordNumbers<String> bundleTags = new RecordNumbers<>();

    /** LLVM takes the first two for granted. */
    final RecordNumbers<String> syncScopes = new RecordNumbers<>(List.of("singlethread", ""));

    /** What a debug record names in place of a value that is gone. */
    final MetadataNode nothing = MetadataNode.tuple();

    final List<GlobalValue> globals = new ArrayList<>();

    private final IrModule module;
    private final Set<MetadataNode> entered = new HashSet<>();

    Numbering(IrModule module) {
        this.module = module;
        globals.addAll(module.variables());
        globals.addAll(module.functions());
        globals.addAll(module.aliases());
        globals.forEach(values::add);
        globals.forEach(this::addGlobal);
        module.namedMetadata().values().forEach(nodes -> nodes.forEach(this::addMetadata));
    }

    int of(Metadata item) {
        return item instanceof Metadata.Text text ? strings.of(text.text()) : strings.size() + metadata.of(item);
    }

    /** One more than the number; 0 for null. */
    int optional(@Nullable Metadata item) {
        return item == null ? 0 : of(item) + 1;
    }

    Constant shuffleMask(Instruction shuffle) {
        List<Constant> lanes = new ArrayList<>();
        for (int lane : shuffle.indices()) {
            lanes.add(
                    lane < 0
                            ? module.constants().poison(Type.I32)
                            : module.constants().i32(lane));
        }
        return module.constants().vector(lanes);
    }

    /** What stands in the record of a debug node for a field that refers to other metadata. */
    @Nullable
    Metadata reference(MetadataNode node, String field) {
        Metadata value = node.field(field);
        if (value instanceof Metadata.Literal) {
            return new Metadata.Wrapped(module.constants().i64(node.integer(field, 0)));
        }
        boolean isEmpty = value instanceof Metadata.Text text && text.text().isEmpty() && !field.equals("source");
        return isEmpty ? null : value;
    }

    private void addGlobal(GlobalValue global) {
        addType(global.type());
        addType(global.valueType());
        addAttributes(global.attributeList());
        addAttachments(global.attachments());
        if (global instanceof GlobalVariable variable && variable.initializer() instanceof Constant initializer) {
            addValue(initializer);
        } else if (global instanceof GlobalAlias alias) {
            addValue(alias.aliasee());
        } else if (global instanceof Function function && !function.isDeclaration()) {
            function.instructions().forEach(this::addInstruction);
        }
    }

    private void addInstruction(Instruction instruction) {
        addType(instruction.type());
        instruction.operands().forEach(this::addValue);
        switch (instruction.opcode()) {
            case ALLOCA, GETELEMENTPTR -> addType(instruction.sourceType());
            case SHUFFLEVECTOR -> addValue(shuffleMask(instruction));
            case CALL -> addCall(instruction);
            default -> {}
        }
        if (instruction.isAtomic()) {
            syncScopes.add(instruction.syncScope());
        }
        addAttachments(instruction.attachments());
        if (instruction.debugLocation() instanceof MetadataNode location) {
            addMetadata(location.field("scope"));
            addMetadata(location.field("inlinedAt"));
        }
        instruction.debugRecords().forEach(this::addRecord);
    }

    private void addCall(Instruction call) {
        addType(call.functionType());
        addAttributes(call.attributeList());
        call.bundles().forEach(bundle -> bundleTags.add(bundle.tag()));
        if (call.callee() instanceof InlineAsm code) {
            addType(Type.PTR);
            values.add(new Assembly(code, call.functionType()));
        }
    }

    private void addRecord(DebugRecord record) {
        record.values().forEach(this::addValue);
        addMetadata(nothing);
        addMetadata(record.location());
        addMetadata(record.variable());
        addMetadata(record.expression());
        if (record.assignment() instanceof DebugRecord.Assignment assignment) {
            addMetadata(assignment.id());
            addMetadata(assignment.addressExpression());
            if (assignment.address() instanceof Value address) {
                addValue(address);
            }
        }
    }

    private void addType(Type type) {
        if (types.has(type)) {
            return;
        }
        if (type instanceof FunctionType function) {
            addType(function.returnType());
            function.parameters().forEach(this::addType);
        } else if (type instanceof StructType struct) {
            struct.fields().forEach(this::addType);
        } else if (type instanceof TargetType target) {
            target.typeParameters().forEach(this::addType);
        } else if (type.isVector() || type instanceof ArrayType) {
            addType(type.elementType(0));
        }
        types.add(type);
    }

    private void addValue(Value value) {
        if (value instanceof MetadataOperand operand) {
            addMetadata(operand.metadata());
        } else if (value instanceof Constant constant && !values.has(constant)) {
            addType(constant.type());
            if (constant instanceof ConstantAggregate aggregate && !ConstantRecords.isPlainData(aggregate)) {
                aggregate.elements().forEach(this::addValue);
            } else if (constant instanceof ConstantExpression expression) {
                expression.operands().forEach(this::addValue);
                if (expression.opcode() == Opcode.GETELEMENTPTR) {
                    addType(expression.sourceType());
                }
            }
            values.add(constant);
        }
    }

    private void addAttributes(AttributeList list) {
        if (!attributeLists.has(list)) {
            attributeLists.add(list);
            for (AttributeRecords.Group group : AttributeRecords.groupsOf(list)) {
                for (Attribute attribute : group.attributes()) {
                    if (attribute.type() instanceof Type type) {
                        addType(type);
                    }
                }
            }
        }
    }

    private void addAttachments(List<Attachment> attachments) {
        for (Attachment attachment : attachments) {
            kinds.add(attachment.kind());
            addMetadata(attachment.node());
        }
    }

    /** Operands come before their nodes wherever no cycle prevents it. Chains of nodes may be very long. */
    private void addMetadata(@Nullable Metadata root) {
        Deque<Metadata> pending = new ArrayDeque<>();
        if (root != null) {
            pending.push(root);
        }
        while (!pending.isEmpty()) {
            Metadata item = pending.element();
            if (item instanceof MetadataNode node && entered.add(node)) {
                for (Metadata operand : operandsOf(node)) {
                    if (!(operand instanceof MetadataNode other && entered.contains(other))) {
                        pending.push(operand);
                    }
                }
            } else if (pending.pop() instanceof Metadata.Text text) {
                strings.add(text.text());
            } else {
                if (item instanceof Metadata.Wrapped wrapped) {
                    addValue(wrapped.value());
                }
                metadata.add(item);
            }
        }
    }

    private List<Metadata> operandsOf(MetadataNode node) {
        List<Metadata> operands = new ArrayList<>();
        DebugLayout layout = DebugLayout.named(node.kind());
        for (int index = 0; index < node.operandCount(); index++) {
            String field = node.fieldName(index);
            Metadata operand = layout != null && layout.refersBy(field) ? reference(node, field) : node.operand(index);
            if (operand != null && !(operand instanceof Metadata.Literal)) {
                operands.add(operand);
            }
        }
        return operands;
    }
}
