package dev.wavesmith.ir.bitcode;

import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.DebugRecord;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes the block of one function: its instructions, and the names, locations and metadata that go with them. */
final class BodyRecords {
    private static final int VALUE_NAME = 1;
    private static final int ATTACHMENT = 11;

    private final BitstreamWriter out;
    private final Numbering numbering;
    private final Function function;
    private final InstructionRecords instructions;

    /** The function's own metadata: each value that a debug record names, and each list of such. */
    private final RecordNumbers<Object> located = new RecordNumbers<>();

    BodyRecords(BitstreamWriter out, Numbering numbering, Function function) {
        this.out = out;
        this.numbering = numbering;
        this.function = function;
        instructions = new InstructionRecords(out, numbering, function);
    }

    void write() {
        List<Instruction> all = function.instructions();
        out.enter(Bitstream.FUNCTION);
        out.add(function.blocks().size()).emit(BodyReader.BLOCK_COUNT);
        out.enter(Bitstream.METADATA);
        all.forEach(instruction -> instruction.debugRecords().forEach(this::writeLocatedValues));
        out.leave();
        for (Instruction instruction : all) {
            instructions.write(instruction);
            if (instruction.debugLocation() instanceof MetadataNode location) {
                writeLocation(location);
            }
            instruction.debugRecords().forEach(this::writeRecord);
        }
        writeNames();
        writeAttachments(all);
        out.leave();
    }

    private void writeLocatedValues(DebugRecord record) {
        record.values().forEach(this::writeLocatedValue);
        if (record.assignment() instanceof DebugRecord.Assignment assignment
                && assignment.address() instanceof Value address) {
            writeLocatedValue(address);
        }
        if (record.hasArgumentList() && !located.has(record.values())) {
            located.add(record.values());
            record.values().forEach(value -> out.add(numberOf(value)));
            out.emit(MetadataTable.ARGUMENT_LIST);
        }
    }

    private void writeLocatedValue(Value value) {
        if (!located.has(value)) {
            located.add(value);
            out.add(numbering.types.of(value.type()))
                    .add(instructions.numberOf(value))
                    .emit(MetadataTable.VALUE);
        }
    }

    private int numberOf(@Nullable Object valueOrList) {
        return valueOrList == null
                ? numbering.of(numbering.nothing)
                : numbering.strings.size() + numbering.metadata.size() + located.of(valueOrList);
    }

    private void writeLocation(MetadataNode location) {
        out.add(location.integer("line", 0)).add(location.integer("column", 0));
        out.add(numbering.optional(location.field("scope"))).add(numbering.optional(location.field("inlinedAt")));
        out.add(location.string("isImplicitCode").equals("true"));
        out.add(location.integer("atomGroup", 0))
                .add(location.integer("atomRank", 0))
                .emit(BodyReader.LOCATION);
    }

    /** A record without a location has no form here, and LLVM would drop it from text too. */
    private void writeRecord(DebugRecord record) {
        if (!(record.location() instanceof MetadataNode location)) {
            return;
        }
        out.add(numbering.of(location)).add(numbering.of(record.variable()));
        if (record.expression() instanceof MetadataNode expression) {
            List<Value> values = record.values();
            out.add(numbering.of(expression));
            out.add(numberOf(record.hasArgumentList() ? values : values.isEmpty() ? null : values.getFirst()));
        }
        if (record.assignment() instanceof DebugRecord.Assignment assignment) {
            out.add(numbering.of(assignment.id()))
                    .add(numbering.of(assignment.addressExpression()))
                    .add(numberOf(assignment.address()));
        }
        out.emit(
                switch (record.kind()) {
                    case VALUE -> BodyReader.VALUE_RECORD;
                    case DECLARE -> BodyReader.DECLARE_RECORD;
                    case ASSIGN -> BodyReader.ASSIGN_RECORD;
                    case LABEL -> BodyReader.LABEL_RECORD;
                });
    }

    private void writeNames() {
        out.enter(Bitstream.VALUE_NAMES);
        instructions.locals().forEach(value -> writeName(value, VALUE_NAME));
        function.blocks().forEach(block -> writeName(block, BodyReader.BLOCK_NAME));
        out.leave();
    }

    private void writeName(Value value, int code) {
        if (!value.name().isEmpty()) {
            out.add(instructions.numberOf(value)).addText(value.name()).emit(code);
        }
    }

    private void writeAttachments(List<Instruction> all) {
        MetadataRecords metadata = new MetadataRecords(out, numbering);
        out.enter(Bitstream.ATTACHMENTS);
        if (!function.attachments().isEmpty()) {
            metadata.addAttachments(function.attachments());
            out.emit(ATTACHMENT);
        }
        for (int index = 0; index < all.size(); index++) {
            if (!all.get(index).attachments().isEmpty()) {
                out.add(index);
                metadata.addAttachments(all.get(index).attachments());
                out.emit(ATTACHMENT);
            }
        }
        out.leave();
    }
}
