package dev.wavesmith.ir.bitcode;

import static dev.wavesmith.ir.bitcode.BitcodeException.expect;
import static dev.wavesmith.ir.bitcode.BitcodeException.require;

import dev.wavesmith.ir.Attachment;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.GlobalValue;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Metadata;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.upgrade.Upgrades;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The metadata of a file, by number. The nodes of a block are all made before any is filled, as they may form cycles. */
final class MetadataTable {
    static final int VALUE = 2;
    static final int TUPLE = 3;
    static final int NAME = 4;
    static final int DISTINCT_TUPLE = 5;
    static final int KIND = 6;
    static final int NAMED_LIST = 10;
    static final int ENUMERATOR = 14;
    static final int NAMESPACE = 24;
    static final int EXPRESSION = 29;
    static final int STRINGS = 35;
    static final int GLOBAL_ATTACHMENTS = 36;
    static final int INDEX_OFFSET = 38;
    static final int INDEX = 39;
    static final int ARGUMENT_LIST = 46;

    /** The bit of the first operand that an enumerator and a namespace use for their one flag. */
    static final int OWN_FLAG = 2;

    /** One entry. A value may be an instruction that is yet to come, so it is looked up when it is used. */
    private sealed interface Entry {}

    private record Ready(Metadata metadata) implements Entry {}

    private record ValueReference(Type type, int number) implements Entry {}

    private record ArgumentList(List<Integer> entries) implements Entry {}

    private final IrModule module;
    private final TypeTable types;
    private final ValueTable values;
    private final List<Entry> entries = new ArrayList<>();
    private final Map<Long, String> kinds = new HashMap<>();

    MetadataTable(IrModule module, TypeTable types, ValueTable values) {
        this.module = module;
        this.types = types;
        this.values = values;
    }

    int size() {
        return entries.size();
    }

    /** Forgets the metadata of a function. */
    void truncate(int size) {
        entries.subList(size, entries.size()).clear();
    }

    Metadata get(long number) {
        Entry entry = BitcodeException.select(entries, number, "metadata number");
        return entry instanceof ValueReference value
                ? new Metadata.Wrapped(values.constant(value.number()))
                : expect(Ready.class, entry, "metadata, not a list of values").metadata();
    }

    MetadataNode node(long number) {
        return expect(MetadataNode.class, get(number), "a metadata node");
    }

    /** The metadata with the number before this one; null for 0. */
    @Nullable
    Metadata optional(long number) {
        return number == 0 ? null : get(number - 1);
    }

    boolean isArgumentList(long number) {
        return BitcodeException.select(entries, number, "metadata number") instanceof ArgumentList;
    }

    /** The values that a debug record's location names; none if it is a node. */
    List<Value> location(long number) {
        List<Value> found = new ArrayList<>();
        Entry entry = BitcodeException.select(entries, number, "metadata number");
        for (int element : entry instanceof ArgumentList list ? list.entries() : List.of((int) number)) {
            if (BitcodeException.select(entries, element, "metadata number") instanceof ValueReference value) {
                found.add(values.get(value.number(), value.type()));
            }
        }
        return found;
    }

    /** Pairs of a kind and a node, to the end of the record. */
    List<Attachment> attachments(RecordFields fields) {
        List<Attachment> attachments = new ArrayList<>();
        while (fields.hasNext()) {
            attachments.add(new Attachment(
                    expect(String.class, kinds.get(fields.next()), "a kind of metadata"), node(fields.next())));
        }
        return attachments;
    }

    void read(Bitstream stream) {
        List<Runnable> fillers = new ArrayList<>();
        String name = "";
        while (stream.nextRecord()) {
            RecordFields fields = stream.fields();
            switch (fields.code) {
                case INDEX, INDEX_OFFSET -> {}
                case KIND -> kinds.put(fields.next(), Upgrades.attachmentKind(fields.text()));
                case NAME -> name = fields.text();
                case STRINGS -> readStrings(fields);
                case VALUE -> entries.add(new ValueReference(types.get(fields.next()), fields.nextInt()));
                case ARGUMENT_LIST -> {
                    List<Integer> list = new ArrayList<>();
                    while (fields.hasNext()) {
                        list.add(fields.nextInt());
                    }
                    entries.add(new ArgumentList(list));
                }
                default -> fillers.add(filler(fields.copy(), name));
            }
        }
        for (Runnable filler : fillers) {
            filler.run();
        }
    }

    private void readStrings(RecordFields fields) {
        long count = fields.next();
        int offset = fields.nextInt();
        require(offset >= 0 && offset <= fields.blob.length, "strings are cut short");
        BitCursor lengths = new BitCursor(fields.blob, 0, offset);
        for (; count > 0; count--) {
            int length = (int) lengths.variable(6);
            require(length >= 0 && length <= fields.blob.length - offset, "strings are cut short");
            entries.add(
                    new Ready(new Metadata.Text(new String(fields.blob, offset, length, StandardCharsets.ISO_8859_1))));
            offset += length;
        }
    }

    private Runnable filler(RecordFields fields, String name) {
        if (fields.code == GLOBAL_ATTACHMENTS) {
            return () -> expect(GlobalValue.class, values.constant(fields.next()), "a global")
                    .setAttachments(attachments(fields));
        }
        if (fields.code == NAMED_LIST) {
            return () -> {
                List<MetadataNode> nodes = module.namedMetadata().computeIfAbsent(name, _ -> new ArrayList<>());
                while (fields.hasNext()) {
                    nodes.add(node(fields.next()));
                }
            };
        }
        MetadataNode node = new MetadataNode("");
        entries.add(new Ready(node));
        return () -> fill(node, fields);
    }

    private void fill(MetadataNode node, RecordFields fields) {
        if (fields.code == TUPLE || fields.code == DISTINCT_TUPLE) {
            node.setDistinct(fields.code == DISTINCT_TUPLE);
            while (fields.hasNext()) {
                node.add(optional(fields.next()));
            }
            return;
        }
        long header = fields.next();
        node.setDistinct((header & 1) != 0);
        switch (fields.code) {
            case EXPRESSION -> fillExpression(node, fields);
            case ENUMERATOR -> fillEnumerator(node, fields, (header & OWN_FLAG) != 0);
            default -> fillFields(node, fields, header);
        }
    }

    private static void fillExpression(MetadataNode node, RecordFields fields) {
        node.setKind("DIExpression");
        while (fields.hasNext()) {
            String operation = DebugNames.of("operation", fields.next());
            node.add(new Metadata.Literal(operation));
            for (int operand = 0; operand < DebugNames.operandCount(operation); operand++) {
                boolean isEncoding = operand == 1 && operation.equals("DW_OP_LLVM_convert");
                node.add(new Metadata.Literal(DebugNames.of(isEncoding ? "encoding" : "", fields.next())));
            }
        }
    }

    private void fillEnumerator(MetadataNode node, RecordFields fields, boolean unsigned) {
        node.setKind("DIEnumerator");
        Type type = types.integer(fields.next());
        node.setField("name", optional(fields.next()));
        ConstantInt value = module.constants().integer(type, fields.nextWide(fields.remaining()));
        node.setField(
                "value",
                new Metadata.Literal((unsigned ? value.unsignedBigValue() : value.signedBigValue()).toString()));
        if (unsigned) {
            node.setField("isUnsigned", new Metadata.Literal("true"));
        }
    }

    private void fillFields(MetadataNode node, RecordFields fields, long header) {
        DebugLayout layout = DebugLayout.of(fields.code);
        node.setKind(layout.kind());
        for (DebugLayout.Field field : layout.fields()) {
            long operand = fields.optional();
            boolean isPresent = operand != 0 || field.required() || field.form() == DebugLayout.Form.REQUIRED_REFERENCE;
            if (isPresent && field.form() != DebugLayout.Form.SKIPPED) {
                node.setField(field.name(), value(field, operand, (header & layout.sizeFlag()) != 0));
            }
        }
        if (fields.code == NAMESPACE && (header & OWN_FLAG) != 0) {
            node.setField("exportSymbols", new Metadata.Literal("true"));
        }
        if (layout.kind().equals("DIFile")) {
            node.setField("filename", new Metadata.Text(node.string("filename")));
            node.setField("directory", new Metadata.Text(node.string("directory")));
        }
    }

    private @Nullable Metadata value(DebugLayout.Field field, long operand, boolean sizeIsMetadata) {
        return switch (field.form()) {
            case REFERENCE, SKIPPED -> optional(operand);
            case REQUIRED_REFERENCE -> get(operand);
            case NUMBER -> new Metadata.Literal(DebugNames.of(field.name(), operand));
            case OPTIONAL_NUMBER -> new Metadata.Literal(Long.toString(operand - 1));
            case BOOLEAN -> new Metadata.Literal(Boolean.toString(operand != 0));
            case BOUND -> bound(operand);
            case SIZE -> sizeIsMetadata ? bound(operand) : new Metadata.Literal(Long.toUnsignedString(operand));
        };
    }

    private @Nullable Metadata bound(long operand) {
        Metadata bound = optional(operand);
        return bound instanceof Metadata.Wrapped(ConstantInt integer)
                ? new Metadata.Literal(integer.signedBigValue().toString())
                : bound;
    }
}
