package dev.wavesmith.ir.bitcode;

import static dev.wavesmith.ir.bitcode.BitcodeException.expect;
import static dev.wavesmith.ir.bitcode.BitcodeException.require;

import dev.wavesmith.ir.AttributeList;
import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.FunctionType;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.LocalValue;
import dev.wavesmith.ir.Metadata;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.MetadataOperand;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.OperandBundle;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.DebugRecord;
import dev.wavesmith.ir.upgrade.ForeignTypes;
import dev.wavesmith.ir.upgrade.Upgrades;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the block of one function: its instructions, and the names, locations and metadata that go with them. */
final class BodyReader {
    static final int BLOCK_COUNT = 1;
    static final int SAME_LOCATION = 33;
    static final int LOCATION = 35;
    static final int BUNDLE = 55;
    static final int VALUE_RECORD = 61;
    static final int DECLARE_RECORD = 62;
    static final int ASSIGN_RECORD = 63;
    static final int SIMPLE_VALUE_RECORD = 64;
    static final int LABEL_RECORD = 65;
    static final int BLOCK_NAME = 2;

    // The bits of the operand of a call that also holds its calling convention.
    static final int TAIL = 1;
    static final int CONVENTION_MASK = 0x3FF;
    static final int MUST_TAIL = 1 << 14;
    static final int NO_TAIL = 1 << 16;
    static final int HAS_FAST_MATH = 1 << 17;

    private final Tables tables;
    private final Bitstream stream;
    private final RecordFields fields;
    private final ValueTable values;
    private final MetadataTable metadata;
    private final Function function;
    private final List<Block> blocks = new ArrayList<>();
    private final InstructionRecordReader reader;

    /** In the file's numbering, which also counts the calls that stand for debug records. */
    private final List<@Nullable Instruction> instructions = new ArrayList<>();

    private final List<DebugRecord> pendingRecords = new ArrayList<>();
    private final List<OperandBundle> bundles = new ArrayList<>();
    private final List<Value> bundleInputs = new ArrayList<>();
    private @Nullable MetadataNode location;
    private int currentBlock;

    BodyReader(Tables tables, Bitstream stream, Function function, int allocaAddressSpace) {
        this.tables = tables;
        this.stream = stream;
        this.fields = stream.fields();
        this.values = tables.values();
        this.metadata = tables.metadata();
        this.function = function;
        reader = new InstructionRecordReader(tables, fields, blocks, allocaAddressSpace);
    }

    void read(Bitstream.Span body) {
        int valueCount = values.size();
        int metadataCount = metadata.size();
        function.arguments().forEach(values::add);
        stream.enter(body);
        for (Bitstream.Entry entry = stream.next(); entry != Bitstream.Entry.END; entry = stream.next()) {
            if (entry == Bitstream.Entry.BLOCK) {
                innerBlock(stream.block());
            } else {
                record(body.end() - body.start());
            }
        }
        if (currentBlock == 0 || currentBlock != blocks.size()) {
            throw new BitcodeException("a function's blocks are incomplete");
        }
        values.truncate(valueCount);
        metadata.truncate(metadataCount);
    }

    private void innerBlock(Bitstream.Span block) {
        stream.enter(block);
        switch (block.id()) {
            case Bitstream.CONSTANTS -> values.readConstants(stream);
            case Bitstream.METADATA -> metadata.read(stream);
            default -> {
                while (stream.nextRecord()) {
                    if (block.id() == Bitstream.VALUE_NAMES) {
                        int number = fields.nextInt();
                        (fields.code == BLOCK_NAME
                                        ? BitcodeException.select(blocks, number, "block number")
                                        : expect(LocalValue.class, values.get(number), "a value that can be named"))
                                .setName(fields.text());
                    } else if (block.id() == Bitstream.ATTACHMENTS) {
                        attach();
                    }
                }
            }
        }
    }

    private void attach() {
        if (fields.remaining() % 2 == 0) {
            function.setAttachments(metadata.attachments(fields));
            return;
        }
        Instruction instruction = BitcodeException.select(instructions, fields.next(), "instruction number");
        if (instruction != null) {
            instruction.setAttachments(metadata.attachments(fields));
        }
    }

    private void record(long bodyBits) {
        switch (fields.code) {
            case BLOCK_COUNT -> {
                require(blocks.isEmpty(), "a function counts its blocks twice");
                for (long count = Math.min(fields.next(), bodyBits); count > 0; count--) {
                    blocks.add(function.addBlock(""));
                }
            }
            case LOCATION, SAME_LOCATION -> locate();
            case BUNDLE -> bundle();
            case VALUE_RECORD, DECLARE_RECORD, ASSIGN_RECORD, SIMPLE_VALUE_RECORD, LABEL_RECORD ->
                expect(Instruction.class, last(), "an instruction for a debug record")
                        .addDebugRecord(debugRecord());
            case InstructionRecordReader.CALL -> add(call());
            default -> add(reader.read());
        }
    }

    private void add(@Nullable Instruction instruction) {
        instructions.add(instruction);
        if (instruction == null) {
            return;
        }
        if (ForeignTypes.problem(instruction.type()) instanceof String problem) {
            throw new BitcodeException(problem);
        }
        BitcodeException.select(blocks, currentBlock, "block number").append(instruction);
        if (!pendingRecords.isEmpty()) {
            instruction.setDebugRecords(pendingRecords);
            pendingRecords.clear();
        }
        if (!instruction.type().isVoid()) {
            values.add(instruction);
        }
        currentBlock += instruction.opcode().isTerminator() ? 1 : 0;
    }

    private void locate() {
        if (fields.code == LOCATION) {
            location = new MetadataNode("DILocation");
            location.setField("line", new Metadata.Literal(Long.toString(fields.next())));
            location.setField("column", new Metadata.Literal(Long.toString(fields.next())));
            location.setField("scope", metadata.optional(fields.next()));
            location.setField("inlinedAt", metadata.optional(fields.next()));
            if (fields.optional() != 0) {
                location.setField("isImplicitCode", new Metadata.Literal("true"));
            }
            while (fields.hasNext()) {
                location.setField(
                        fields.remaining() > 1 ? "atomGroup" : "atomRank",
                        new Metadata.Literal(Long.toString(fields.next())));
            }
        }
        Instruction last = last();
        if (last == null) {
            pendingRecords.getLast().setLocation(location);
        } else {
            last.setDebugLocation(location);
        }
    }

    private @Nullable Instruction last() {
        require(!instructions.isEmpty(), "debug information precedes the first instruction");
        return instructions.getLast();
    }

    private void bundle() {
        String tag = BitcodeException.select(tables.bundleTags(), fields.next(), "operand bundle");
        int before = bundleInputs.size();
        while (fields.hasNext()) {
            bundleInputs.add(reader.typed());
        }
        bundles.add(new OperandBundle(tag, bundleInputs.size() - before));
    }

    /** Null for a call that stands for a debug record. */
    private @Nullable Instruction call() {
        AttributeList attributes = tables.attributes().get(fields.next());
        int info = fields.nextInt();
        int flags = (info & HAS_FAST_MATH) == 0 ? 0 : Operators.flags(Opcode.CALL, fields.next());
        flags |= (info & MUST_TAIL) != 0
                ? Flags.MUSTTAIL
                : (info & TAIL) != 0 ? Flags.TAIL : (info & NO_TAIL) != 0 ? Flags.NOTAIL : 0;
        FunctionType type = tables.types().function(fields.next());
        Value callee = reader.callee();
        DebugRecord.Kind debugKind = callee instanceof Function ? Upgrades.debugRecordKind(callee.name()) : null;
        if (debugKind != null) {
            pendingRecords.add(debugIntrinsic(debugKind));
            return null;
        }
        List<Value> operands = new ArrayList<>();
        for (Type parameter : type.parameters()) {
            operands.add(
                    parameter == Type.METADATA
                            ? new MetadataOperand(metadata.get(metadataArgument()))
                            : reader.operand(parameter));
        }
        while (fields.hasNext()) {
            operands.add(reader.typed());
        }
        operands.addAll(bundleInputs);
        operands.add(callee);
        Instruction call = new Instruction(Opcode.CALL, type.returnType(), operands.toArray(new Value[0]))
                .setSourceType(type)
                .setFlags(flags);
        call.setCallingConvention(Operators.callingConvention(info >> 1 & CONVENTION_MASK))
                .setAttributeList(attributes)
                .setBundles(bundles);
        bundles.clear();
        bundleInputs.clear();
        return call;
    }

    /** Metadata has numbers of its own, but as an argument it too is counted backwards from the next value. */
    private int metadataArgument() {
        return values.size() - fields.nextInt();
    }

    private DebugRecord debugIntrinsic(DebugRecord.Kind kind) {
        if (kind == DebugRecord.Kind.LABEL) {
            return new DebugRecord(kind, List.of(), false, metadata.node(metadataArgument()), null, null);
        }
        int place = metadataArgument();
        DebugRecord record = new DebugRecord(
                kind,
                metadata.location(place),
                metadata.isArgumentList(place),
                metadata.node(metadataArgument()),
                metadata.node(metadataArgument()),
                null);
        if (kind == DebugRecord.Kind.ASSIGN) {
            record.setAssignment(assignment(metadataArgument(), metadataArgument(), metadataArgument()));
        }
        return record;
    }

    private DebugRecord debugRecord() {
        MetadataNode at = metadata.node(fields.next());
        MetadataNode variable = metadata.node(fields.next());
        if (fields.code == LABEL_RECORD) {
            return new DebugRecord(DebugRecord.Kind.LABEL, List.of(), false, variable, null, at);
        }
        MetadataNode expression = metadata.node(fields.next());
        if (fields.code == SIMPLE_VALUE_RECORD) {
            return new DebugRecord(DebugRecord.Kind.VALUE, List.of(reader.typed()), false, variable, expression, at);
        }
        DebugRecord.Kind kind = switch (fields.code) {
            case VALUE_RECORD -> DebugRecord.Kind.VALUE;
            case DECLARE_RECORD -> DebugRecord.Kind.DECLARE;
            default -> DebugRecord.Kind.ASSIGN;
        };
        long place = fields.next();
        DebugRecord record = new DebugRecord(
                kind, metadata.location(place), metadata.isArgumentList(place), variable, expression, at);
        if (kind == DebugRecord.Kind.ASSIGN) {
            long id = fields.next();
            long addressExpression = fields.next();
            record.setAssignment(assignment(id, fields.next(), addressExpression));
        }
        return record;
    }

    private DebugRecord.Assignment assignment(long id, long address, long expression) {
        List<Value> addresses = metadata.location(address);
        return new DebugRecord.Assignment(
                metadata.node(id), addresses.isEmpty() ? null : addresses.getFirst(), metadata.node(expression));
    }
}
