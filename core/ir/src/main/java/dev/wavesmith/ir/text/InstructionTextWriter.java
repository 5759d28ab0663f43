package dev.wavesmith.ir.text;

import dev.wavesmith.ir.AttributeList;
import dev.wavesmith.ir.CallingConvention;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.MetadataOperand;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.OperandBundle;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.DebugRecord;
import dev.wavesmith.ir.internal.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** Writes instructions and their debug records. */
final class InstructionTextWriter {
    private final StringBuilder out;
    private final IrModule module;
    private final Dialect dialect;
    private final ValueWriter values;
    private final MetadataWriter metadata;
    private final AttributeGroups groups;

    InstructionTextWriter(
            StringBuilder out,
            IrModule module,
            Dialect dialect,
            ValueWriter values,
            MetadataWriter metadata,
            AttributeGroups groups) {
        this.out = out;
        this.module = module;
        this.dialect = dialect;
        this.values = values;
        this.metadata = metadata;
        this.groups = groups;
    }

    void write(Instruction instruction) {
        for (DebugRecord record : instruction.debugRecords()) {
            debugRecord(record);
        }
        writeWithoutRecords(instruction);
    }

    void writeWithoutRecords(Instruction instruction) {
        out.append("  ");
        if (!instruction.type().isVoid()) {
            out.append(values.value(instruction)).append(" = ");
        }
        out.append(tailMarker(instruction)).append(instruction.opcode().keyword());
        if (instruction.isAtomic() && (instruction.is(Opcode.LOAD) || instruction.is(Opcode.STORE))) {
            out.append(" atomic");
        }
        out.append(ValueWriter.flags(instruction.flags()));
        operands(instruction);
        if (instruction.isAtomic()) {
            ordering(instruction);
        }
        if (instruction.opcode().isMemoryAccess()) {
            out.append(", align ").append(instruction.alignment());
        }
        if (instruction.debugLocation() != null) {
            out.append(", !dbg ").append(metadata.reference(instruction.debugLocation()));
        }
        out.append(metadata.attachments(instruction.attachments(), ", ")).append('\n');
    }

    private static String tailMarker(Instruction instruction) {
        if (instruction.has(Flags.MUSTTAIL)) {
            return "musttail ";
        }
        if (instruction.has(Flags.TAIL)) {
            return "tail ";
        }
        return instruction.has(Flags.NOTAIL) ? "notail " : "";
    }

    private void operands(Instruction instruction) {
        Opcode opcode = instruction.opcode();
        switch (opcode) {
            case CALL -> call(instruction);
            case PHI -> phi(instruction);
            case SWITCH -> switchInstruction(instruction);
            case ALLOCA -> alloca(instruction);
            case RET -> out.append(' ').append(instruction.operandCount() == 0 ? "void" : list(instruction));
            case UNREACHABLE, FENCE -> {}
            case LOAD ->
                out.append(' ')
                        .append(values.type(instruction.type()))
                        .append(", ")
                        .append(list(instruction));
            case GETELEMENTPTR ->
                out.append(' ')
                        .append(values.type(instruction.sourceType()))
                        .append(", ")
                        .append(list(instruction));
            case ATOMICRMW ->
                out.append(' ')
                        .append(instruction.atomicOperation().keyword())
                        .append(' ')
                        .append(list(instruction));
            case VA_ARG ->
                out.append(' ').append(list(instruction)).append(", ").append(values.type(instruction.type()));
            case SHUFFLEVECTOR ->
                out.append(' ').append(list(instruction)).append(", ").append(mask(instruction.indices()));
            default -> operation(instruction);
        }
    }

    private void operation(Instruction instruction) {
        Opcode opcode = instruction.opcode();
        out.append(' ');
        if (opcode.isCompare()) {
            out.append(instruction.predicate().keyword()).append(' ');
        }
        if (opcode.isBinary() || opcode.isCompare()) {
            out.append(values.typed(instruction.operand(0))).append(", ").append(values.value(instruction.operand(1)));
            return;
        }
        out.append(list(instruction));
        if (opcode.isCast()) {
            out.append(" to ").append(values.type(instruction.type()));
        }
        for (int index : instruction.indices()) {
            out.append(", ").append(index);
        }
    }

    private String list(Instruction instruction) {
        return values.list(instruction.operands());
    }

    private String mask(int[] lanes) {
        String undefined = dialect == Dialect.CURRENT ? "poison" : "undef";
        StringJoiner list = new StringJoiner(", ", "<", ">");
        boolean allZero = true;
        boolean allUndefined = true;
        for (int lane : lanes) {
            list.add("i32 " + (lane < 0 ? undefined : Integer.toString(lane)));
            allZero &= lane == 0;
            allUndefined &= lane < 0;
        }
        String type = "<" + lanes.length + " x i32> ";
        if (allZero || allUndefined) {
            return type + (allZero ? "zeroinitializer" : undefined);
        }
        return type + list;
    }

    private void ordering(Instruction instruction) {
        if (!instruction.syncScope().isEmpty()) {
            out.append(" syncscope(")
                    .append(Names.stringLiteral(instruction.syncScope()))
                    .append(')');
        }
        out.append(' ').append(instruction.ordering().keyword());
        if (instruction.is(Opcode.CMPXCHG)) {
            out.append(' ').append(instruction.failureOrdering().keyword());
        }
    }

    private void alloca(Instruction alloca) {
        out.append(' ').append(values.type(alloca.sourceType()));
        if (alloca.operand(0) != module.constants().i32(1)) {
            out.append(", ").append(list(alloca));
        }
        out.append(", align ").append(alloca.alignment());
        if (alloca.type().addressSpace() != 0) {
            out.append(", addrspace(").append(alloca.type().addressSpace()).append(')');
        }
    }

    private void phi(Instruction phi) {
        out.append(' ').append(values.type(phi.type())).append(' ');
        for (int i = 0; i < phi.operandCount(); i++) {
            out.append(i == 0 ? "[ " : ", [ ").append(values.value(phi.operand(i)));
            out.append(", ").append(values.value(phi.incomingBlock(i))).append(" ]");
        }
    }

    private void switchInstruction(Instruction instruction) {
        out.append(' ')
                .append(values.list(instruction.operands().subList(0, 2)))
                .append(" [\n");
        for (int i = 0; i < instruction.caseCount(); i++) {
            out.append("    ").append(values.typed(instruction.caseValue(i)));
            out.append(", ").append(values.typed(instruction.caseTarget(i))).append('\n');
        }
        out.append("  ]");
    }

    private void call(Instruction call) {
        AttributeList attributes = call.attributeList();
        if (call.callingConvention() != CallingConvention.C) {
            out.append(' ').append(call.callingConvention().keyword());
        }
        out.append(groups.inline(attributes.result()));
        int addressSpace =
                call.callee().type().isPointer() ? call.callee().type().addressSpace() : 0;
        if (addressSpace != 0 || module.dataLayout().programAddressSpace() != 0) {
            out.append(" addrspace(").append(addressSpace).append(')');
        }
        out.append(' ').append(values.type(call.functionType().isVariadic() ? call.functionType() : call.type()));
        out.append(' ').append(values.value(call.callee())).append('(');
        for (int i = 0; i < call.argumentCount(); i++) {
            Value argument = call.operand(i);
            out.append(i == 0 ? "" : ", ")
                    .append(values.type(argument.type()))
                    .append(groups.inline(attributes.parameter(i)))
                    .append(' ');
            out.append(
                    argument instanceof MetadataOperand operand
                            ? metadata.reference(operand.metadata())
                            : values.value(argument));
        }
        out.append(')').append(groups.reference(attributes.function()));
        if (!call.bundles().isEmpty()) {
            bundles(call);
        }
    }

    private void bundles(Instruction call) {
        StringJoiner bundles = new StringJoiner(", ", " [ ", " ]");
        int next = call.argumentCount();
        for (OperandBundle bundle : call.bundles()) {
            bundles.add(Names.stringLiteral(bundle.tag()) + "("
                    + values.list(call.operands().subList(next, next + bundle.inputCount())) + ")");
            next += bundle.inputCount();
        }
        out.append(bundles);
    }

    private void debugRecord(DebugRecord record) {
        List<String> arguments = new ArrayList<>();
        if (record.kind() != DebugRecord.Kind.LABEL) {
            String list = values.list(record.values());
            arguments.add(record.hasArgumentList() ? "!DIArgList(" + list + ")" : valueOrEmptyNode(list));
        }
        arguments.add(metadata.reference(record.variable()));
        if (record.expression() != null) {
            arguments.add(metadata.reference(record.expression()));
        }
        DebugRecord.Assignment assignment = record.assignment();
        if (assignment != null) {
            arguments.add(metadata.reference(assignment.id()));
            arguments.add(valueOrEmptyNode(assignment.address() == null ? "" : values.typed(assignment.address())));
            arguments.add(metadata.reference(assignment.addressExpression()));
        }
        String kind = record.kind().name().toLowerCase(Locale.ROOT);
        if (dialect == Dialect.CURRENT && record.location() != null) {
            arguments.add(metadata.reference(record.location()));
            out.append("    #dbg_")
                    .append(kind)
                    .append('(')
                    .append(String.join(", ", arguments))
                    .append(")\n");
        } else {
            out.append("  call void @llvm.dbg.")
                    .append(kind)
                    .append("(metadata ")
                    .append(String.join(", metadata ", arguments));
            out.append(record.location() == null ? ")" : "), !dbg " + metadata.reference(record.location()))
                    .append('\n');
        }
    }

    private String valueOrEmptyNode(String value) {
        return value.isEmpty() ? metadata.reference(MetadataNode.tuple()) : value;
    }
}
