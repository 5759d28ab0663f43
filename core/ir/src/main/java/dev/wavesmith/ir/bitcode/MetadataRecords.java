package dev.wavesmith.ir.bitcode;

import dev.wavesmith.base.CompileException;
import dev.wavesmith.ir.Attachment;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.GlobalValue;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Metadata;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.Value;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;

/** Writes the metadata of a module. */
final class MetadataRecords {
    /** The bits of a first operand that say that a record has its present form. */
    private static final int EXPRESSION_VERSION = 6;

    private static final int WIDE_ENUMERATOR = 4;

    /** What the fields that text may leave out are then, where that is not zero. */
    private static final Map<String, String> DEFAULTS = Map.of(
            "DIBasicType.tag", "DW_TAG_base_type",
            "DIStringType.tag", "DW_TAG_string_type",
            "DITemplateValueParameter.tag", "DW_TAG_template_value_parameter",
            "DICompileUnit.splitDebugInlining", "true",
            "DIGlobalVariable.isDefinition", "true",
            "DIMacroFile.type", "DW_MACINFO_start_file");

    private final BitstreamWriter out;
    private final Numbering numbering;

    MetadataRecords(BitstreamWriter out, Numbering numbering) {
        this.out = out;
        this.numbering = numbering;
    }

    void write(IrModule module) {
        out.enter(Bitstream.METADATA_KINDS);
        for (String kind : numbering.kinds.all()) {
            out.add(numbering.kinds.of(kind)).addText(kind).emit(MetadataTable.KIND);
        }
        out.leave();
        out.enter(Bitstream.METADATA);
        writeStrings(numbering.strings.all());
        numbering.metadata.all().forEach(this::write);
        module.namedMetadata().forEach((name, nodes) -> {
            out.addText(name).emit(MetadataTable.NAME);
            nodes.forEach(node -> out.add(numbering.of(node)));
            out.emit(MetadataTable.NAMED_LIST);
        });
        for (GlobalValue global : numbering.globals) {
            if (!global.attachments().isEmpty() && (global.isDeclaration() || !(global instanceof Function))) {
                out.add(numbering.values.of(global));
                addAttachments(global.attachments());
                out.emit(MetadataTable.GLOBAL_ATTACHMENTS);
            }
        }
        out.leave();
    }

    void addAttachments(List<Attachment> attachments) {
        attachments.forEach(
                attachment -> out.add(numbering.kinds.of(attachment.kind())).add(numbering.of(attachment.node())));
    }

    /** One blob holds the lengths of all strings, and then their characters. */
    private void writeStrings(List<String> strings) {
        if (strings.isEmpty()) {
            return;
        }
        BitstreamWriter lengths = new BitstreamWriter();
        strings.forEach(string -> lengths.variable(string.length(), 6));
        byte[] head = lengths.toBytes();
        byte[] text = String.join("", strings).getBytes(StandardCharsets.ISO_8859_1);
        byte[] blob = ByteBuffer.allocate(head.length + text.length)
                .put(head)
                .put(text)
                .array();
        out.add(strings.size()).add(head.length).emit(MetadataTable.STRINGS, blob);
    }

    private void write(Metadata item) {
        if (item instanceof Metadata.Wrapped(Value value)) {
            out.add(numbering.types.of(value.type()))
                    .add(numbering.values.of(value))
                    .emit(MetadataTable.VALUE);
            return;
        }
        MetadataNode node = (MetadataNode) item;
        switch (node.kind()) {
            case "" -> writeTuple(node);
            case "DIExpression" -> writeExpression(node);
            case "DIEnumerator" -> writeEnumerator(node);
            default -> writeFields(node);
        }
    }

    private void writeTuple(MetadataNode node) {
        for (int index = 0; index < node.operandCount(); index++) {
            out.add(numbering.optional(node.operand(index)));
        }
        out.emit(node.isDistinct() ? MetadataTable.DISTINCT_TUPLE : MetadataTable.TUPLE);
    }

    private void writeExpression(MetadataNode node) {
        out.add(EXPRESSION_VERSION);
        for (int index = 0; index < node.operandCount(); index++) {
            String word = node.string(index);
            out.add(DebugNames.number(word.startsWith("DW_ATE_") ? "encoding" : "operation", word));
        }
        out.emit(MetadataTable.EXPRESSION);
    }

    private void writeEnumerator(MetadataNode node) {
        boolean isUnsigned = node.string("isUnsigned").equals("true");
        String text = node.string("value");
        BigInteger value = text.length() < Long.SIZE / 4
                ? BigInteger.valueOf(AttributeValues.integer(text))
                : new BigInteger(text);
        int bits = Math.max(Long.SIZE, value.bitLength() + (isUnsigned ? 0 : 1));
        out.add(WIDE_ENUMERATOR | (isUnsigned ? MetadataTable.OWN_FLAG : 0) | (node.isDistinct() ? 1 : 0));
        out.add(bits)
                .add(numbering.optional(node.field("name")))
                .addWide(value, bits)
                .emit(MetadataTable.ENUMERATOR);
    }

    private void writeFields(MetadataNode node) {
        DebugLayout layout = DebugLayout.named(node.kind());
        if (layout == null) {
            throw new CompileException(node.kind() + " has no form in bitcode");
        }
        boolean hasOwnFlag = node.string("exportSymbols").equals("true")
                || node.string("isArtificial").equals("true");
        out.add(layout.version() | (hasOwnFlag ? MetadataTable.OWN_FLAG : 0) | (node.isDistinct() ? 1 : 0));
        List<DebugLayout.Field> fields = layout.fields();
        DebugLayout.Field last = fields.getLast();
        // The length of these two records says what they hold.
        boolean omitsLast = last.form() == DebugLayout.Form.SKIPPED
                || (last.name().equals("source") && node.field("source") == null);
        for (DebugLayout.Field field : fields.subList(0, fields.size() - (omitsLast ? 1 : 0))) {
            out.add(operand(node, field));
        }
        out.emit(layout.code());
    }

    private long operand(MetadataNode node, DebugLayout.Field field) {
        String name = field.name();
        String text =
                node.field(name) == null ? DEFAULTS.getOrDefault(node.kind() + "." + name, "") : node.string(name);
        return switch (field.form()) {
            case REFERENCE, BOUND -> numbering.optional(numbering.reference(node, name));
            case REQUIRED_REFERENCE -> numbering.optional(node.field(name)) - 1L;
            case NUMBER, SIZE ->
                text.isEmpty() ? (name.equals("spFlags") ? olderFlags(node) : 0) : DebugNames.number(name, text);
            case OPTIONAL_NUMBER -> text.isEmpty() ? 0 : AttributeValues.integer(text) + 1;
            case BOOLEAN -> text.equals("true") ? 1 : 0;
            case SKIPPED -> 0;
        };
    }

    /** Text may spell a subprogram's flags as fields of their own. */
    private static long olderFlags(MetadataNode subprogram) {
        String virtuality = subprogram.string("virtuality");
        String names = (subprogram.string("isLocal").equals("true") ? "DISPFlagLocalToUnit " : "")
                + (subprogram.string("isDefinition").equals("false") ? "" : "DISPFlagDefinition ")
                + (subprogram.string("isOptimized").equals("true") ? "DISPFlagOptimized" : "");
        return DebugNames.number("spFlags", names)
                | (virtuality.isEmpty() ? 0 : DebugNames.number("virtuality", virtuality));
    }
}
