package dev.wavesmith.ir.text;

import dev.wavesmith.base.CompileException;
import dev.wavesmith.base.SourcePosition;
import dev.wavesmith.ir.AtomicOperation;
import dev.wavesmith.ir.Attachment;
import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantExpression;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.DebugRecord;
import dev.wavesmith.ir.upgrade.Upgrades;
import dev.wavesmith.ir.verify.TypeRules;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the blocks of one function. It checks what it needs to give each result a type; the verifier does the rest. */
final class BodyParser {
    private static final Set<String> UNSUPPORTED = Set.of(
            "invoke",
            "landingpad",
            "resume",
            "catchswitch",
            "catchpad",
            "catchret",
            "cleanuppad",
            "cleanupret",
            "indirectbr",
            "callbr");

    private final Parsers parsers;
    private final Lexer lexer;
    private final TypeParser types;
    private final IrModule module;
    private final Function function;
    private final LocalScope scope;
    private final DebugRecordParser debugRecords;
    private final CallParser calls;
    private final List<DebugRecord> pendingRecords = new ArrayList<>();
    private final List<Attachment> attachments = new ArrayList<>();

    /** Where the instruction being read starts. */
    private SourcePosition position;

    /** Whether the comma before the metadata attachments has been read already. */
    private boolean commaTaken;

    BodyParser(Parsers parsers, Function function, LocalScope scope) {
        this.parsers = parsers;
        this.lexer = parsers.lexer();
        this.types = parsers.types();
        this.module = parsers.module();
        this.function = function;
        this.scope = scope;
        this.debugRecords = new DebugRecordParser(parsers, scope);
        this.calls = new CallParser(parsers, scope, debugRecords);
        this.position = lexer.position();
    }

    void parse() {
        lexer.expect(Token.OPEN_BRACE);
        Block previous = null;
        do {
            Block block = scope.defineBlock(
                    lexer.token == Token.LABEL ? lexer.symbol : null,
                    lexer.token == Token.NUMBERED_LABEL ? lexer.number : -1,
                    lexer.start);
            if (!lexer.accept(Token.LABEL)) {
                lexer.accept(Token.NUMBERED_LABEL);
            }
            block.moveAfter(previous);
            while (!block.hasTerminator()) {
                statement(block);
            }
            previous = block;
            while (lexer.skipUseListOrder()) {
                // They follow the last block.
            }
        } while (lexer.token != Token.CLOSE_BRACE);
        scope.finish();
        function.renumber();
    }

    private void statement(Block block) {
        if (lexer.token == Token.DEBUG_RECORD) {
            pendingRecords.add(debugRecords.record());
            return;
        }
        position = lexer.position();
        SymbolName name = lexer.token == Token.LOCAL ? lexer.symbol : null;
        long number = lexer.token == Token.NUMBERED_LOCAL ? lexer.number : -1;
        boolean named = scope.atLocal();
        if (named) {
            lexer.advance();
            lexer.expect(Token.EQUALS);
        }
        commaTaken = false;
        Instruction instruction = instruction();
        if (instruction == null) {
            return;
        }
        instruction.setPosition(position);
        if (commaTaken || lexer.accept(Token.COMMA)) {
            attachments(instruction);
        }
        if (!pendingRecords.isEmpty()) {
            instruction.setDebugRecords(pendingRecords);
            pendingRecords.clear();
        }
        block.append(instruction);
        if (!instruction.type().isVoid()) {
            scope.define(name, number, instruction, position.offset());
        } else if (named) {
            throw instruction.error("an instruction without a result cannot have a name");
        }
    }

    private void attachments(Instruction instruction) {
        attachments.clear();
        do {
            Attachment attachment = parsers.metadata().attachment();
            if (attachment.kind().equals("dbg")) {
                instruction.setDebugLocation(attachment.node());
            } else {
                attachments.add(attachment);
            }
        } while (lexer.accept(Token.COMMA));
        instruction.setAttachments(attachments.size() == 1 ? List.of(attachments.getFirst()) : attachments);
    }

    /** Null for a call that stands for a debug record. */
    private @Nullable Instruction instruction() {
        int flags = lexer.keyword.opcode == null ? tailMarker() : 0;
        Opcode opcode = lexer.take(lexer.keyword.opcode, "an instruction");
        boolean atomic = (opcode == Opcode.LOAD || opcode == Opcode.STORE) && lexer.accept("atomic");
        flags |= parsers.constants().flags(opcode);
        Instruction instruction = switch (opcode) {
            case CALL -> calls.call(pendingRecords);
            case LOAD, STORE -> loadOrStore(opcode, atomic);
            case ATOMICRMW -> atomicRmw();
            case CMPXCHG -> compareExchange();
            case FENCE -> ordering(new Instruction(opcode, Type.VOID));
            case ALLOCA -> alloca();
            case GETELEMENTPTR -> address();
            case PHI -> phi();
            case BR -> branch();
            case SWITCH -> switchInstruction();
            case RET ->
                lexer.accept("void")
                        ? new Instruction(opcode, Type.VOID)
                        : new Instruction(opcode, Type.VOID, typedValue());
            case UNREACHABLE -> new Instruction(opcode, Type.VOID);
            case SHUFFLEVECTOR -> shuffle();
            case EXTRACTVALUE, INSERTVALUE -> aggregateAccess(opcode);
            case ICMP, FCMP -> compare(opcode);
            default -> operation(opcode, typedValue());
        };
        return instruction == null ? null : instruction.setFlags(flags);
    }

    private int tailMarker() {
        if (lexer.token == Token.LABEL || lexer.token == Token.NUMBERED_LABEL || lexer.token == Token.CLOSE_BRACE) {
            throw lexer.error("expected an instruction: a block must end with a terminator such as 'br' or 'ret'");
        }

        int flag = switch (lexer.word()) {
            case "tail" -> Flags.TAIL;
            case "musttail" -> Flags.MUSTTAIL;
            case "notail" -> Flags.NOTAIL;
            default ->
                throw UNSUPPORTED.contains(lexer.word())
                        ? lexer.error("'" + lexer.word() + "' is not supported on GPUs")
                        : lexer.expected("an instruction");
        };
        lexer.advance();
        if (lexer.keyword.opcode != Opcode.CALL) {
            throw lexer.expected("'call'");
        }
        return flag;
    }

    private Instruction operation(Opcode opcode, Value first) {
        Type type = first.type();
        if (opcode.isBinary()) {
            lexer.expect(Token.COMMA);
            return new Instruction(opcode, type, first, parsers.value(type, scope));
        }
        if (opcode.isCast()) {
            lexer.expect("to");
            Type result = types.valueType();
            return new Instruction(
                    types.hasBytes() ? Upgrades.castOfBytes(opcode, type, result) : opcode, result, first);
        }
        return switch (opcode) {
            case SELECT -> {
                Value ifTrue = nextTypedValue();
                yield new Instruction(opcode, ifTrue.type(), first, ifTrue, nextTypedValue());
            }
            case EXTRACTELEMENT -> new Instruction(opcode, type.scalar(), first, nextTypedValue());
            case INSERTELEMENT -> new Instruction(opcode, type, first, nextTypedValue(), nextTypedValue());
            case VA_ARG -> {
                lexer.expect(Token.COMMA);
                yield new Instruction(opcode, types.valueType(), first);
            }
            default -> new Instruction(opcode, type, first);
        };
    }

    private Instruction compare(Opcode opcode) {
        Predicate predicate = parsers.constants().predicate(opcode);
        Value left = typedValue();
        lexer.expect(Token.COMMA);
        return new Instruction(opcode, left.type().withScalar(Type.I1), left, parsers.value(left.type(), scope))
                .setPredicate(predicate);
    }

    private Instruction shuffle() {
        Value first = typedValue();
        Value second = nextTypedValue();
        lexer.expect(Token.COMMA);
        int start = lexer.start;
        Constant mask = parsers.constants().typedConstant();
        if (!first.type().isVector()
                || !mask.type().isVector()
                || mask.type().scalar() != Type.I32
                || mask instanceof ConstantExpression) {
            throw lexer.errorAt(start, "'shufflevector' takes two vectors and a constant vector of 'i32'");
        }
        int[] lanes = new int[mask.type().lanes()];
        for (int i = 0; i < lanes.length; i++) {
            lanes[i] = module.constants().element(mask, i) instanceof ConstantInt lane
                    ? (int) Math.min(lane.unsignedValue(), Integer.MAX_VALUE)
                    : -1;
        }
        return new Instruction(
                        Opcode.SHUFFLEVECTOR, module.types().vector(first.type().scalar(), lanes.length), first, second)
                .setIndices(lanes);
    }

    private Instruction aggregateAccess(Opcode opcode) {
        Value aggregate = typedValue();
        Value element = opcode == Opcode.INSERTVALUE ? nextTypedValue() : null;
        int[] path = {};
        while (moreOperands()) {
            path = Arrays.copyOf(path, path.length + 1);
            path[path.length - 1] = (int) lexer.unsigned(Integer.MAX_VALUE);
        }
        Instruction access = element == null
                ? new Instruction(opcode, TypeRules.elementAt(aggregate.type(), path, position), aggregate)
                : new Instruction(opcode, aggregate.type(), aggregate, element);
        return access.setIndices(path);
    }

    private Instruction address() {
        Type sourceType = types.type();
        Value[] operands = {nextTypedValue()};
        while (moreOperands()) {
            Value[] longer = new Value[operands.length + 1];
            System.arraycopy(operands, 0, longer, 0, operands.length);
            longer[operands.length] = typedValue();
            operands = longer;
        }
        return new Instruction(
                        Opcode.GETELEMENTPTR, TypeRules.addressType(module, sourceType, operands, position), operands)
                .setSourceType(sourceType);
    }

    private Instruction alloca() {
        Type type = sized(types.type());
        Value count = module.constants().i32(1);
        long alignment = module.dataLayout().preferredAlignment(type);
        int addressSpace = 0;
        while (moreOperands()) {
            if (lexer.accept("align")) {
                alignment = lexer.alignment();
            } else if (lexer.word().equals("addrspace")) {
                addressSpace = types.addressSpace(0);
            } else {
                count = typedValue();
            }
        }
        return new Instruction(Opcode.ALLOCA, module.pointerTo(type, addressSpace), count)
                .setSourceType(type)
                .setAlignment(alignment);
    }

    private Instruction loadOrStore(Opcode opcode, boolean atomic) {
        Instruction access = opcode == Opcode.LOAD
                ? new Instruction(opcode, types.valueType(), nextTypedValue())
                : new Instruction(opcode, Type.VOID, typedValue(), nextTypedValue());
        return aligned(atomic ? ordering(access) : access);
    }

    private Instruction atomicRmw() {
        AtomicOperation operation = lexer.take(lexer.keyword.atomicOperation, "an atomic operation");
        Value pointer = typedValue();
        Value value = nextTypedValue();
        return aligned(ordering(
                new Instruction(Opcode.ATOMICRMW, value.type(), pointer, value).setAtomicOperation(operation)));
    }

    private Instruction compareExchange() {
        Value pointer = typedValue();
        Value expected = nextTypedValue();
        Instruction exchange = new Instruction(
                Opcode.CMPXCHG, module.types().struct(expected.type(), Type.I1), pointer, expected, nextTypedValue());
        return aligned(ordering(exchange).setFailureOrdering(lexer.take(lexer.keyword.ordering, "an atomic ordering")));
    }

    private Instruction ordering(Instruction instruction) {
        String syncScope = "";
        if (lexer.accept("syncscope")) {
            lexer.expect(Token.OPEN_PARENTHESIS);
            syncScope = lexer.take(Token.STRING);
            lexer.expect(Token.CLOSE_PARENTHESIS);
        }
        return instruction.setAtomic(lexer.take(lexer.keyword.ordering, "an atomic ordering"), syncScope);
    }

    private Instruction aligned(Instruction access) {
        if (moreOperands()) {
            lexer.expect("align");
            return access.setAlignment(lexer.alignment());
        }
        Type type = sized(access.accessType());
        return access.setAlignment(
                access.isAtomic()
                        ? module.dataLayout().storeSize(type)
                        : module.dataLayout().alignment(type));
    }

    private Type sized(Type type) {
        if (!type.isSized()) {
            throw new CompileException(position, "'" + type + "' has no size");
        }
        return type;
    }

    private Instruction phi() {
        Type type = types.valueType();
        Instruction phi = new Instruction(Opcode.PHI, type);
        boolean more = lexer.token == Token.OPEN_BRACKET;
        while (more) {
            lexer.expect(Token.OPEN_BRACKET);
            Value value = parsers.value(type, scope);
            lexer.expect(Token.COMMA);
            phi.addIncoming(value, scope.useBlock());
            lexer.expect(Token.CLOSE_BRACKET);
            more = moreOperands();
        }
        return phi;
    }

    private Instruction branch() {
        if (lexer.keyword.type == Type.LABEL) {
            return new Instruction(Opcode.BR, Type.VOID, label());
        }
        return new Instruction(Opcode.COND_BR, Type.VOID, typedValue(), nextLabel(), nextLabel());
    }

    private Instruction switchInstruction() {
        Instruction instruction = new Instruction(Opcode.SWITCH, Type.VOID, typedValue(), nextLabel());
        lexer.expect(Token.OPEN_BRACKET);
        while (!lexer.accept(Token.CLOSE_BRACKET)) {
            int start = lexer.start;
            if (!(parsers.constants().typedConstant() instanceof ConstantInt value)) {
                throw lexer.errorAt(start, "a case must be an integer constant");
            }
            instruction.addCase(value, nextLabel());
        }
        return instruction;
    }

    private Block label() {
        lexer.expect("label");
        return scope.useBlock();
    }

    private Block nextLabel() {
        lexer.expect(Token.COMMA);
        return label();
    }

    private Value typedValue() {
        return parsers.typedValue(scope);
    }

    private Value nextTypedValue() {
        lexer.expect(Token.COMMA);
        return typedValue();
    }

    /** Reads a comma, and says whether an operand follows it and not a metadata attachment. */
    private boolean moreOperands() {
        if (!lexer.accept(Token.COMMA)) {
            return false;
        }
        commaTaken = lexer.token == Token.METADATA_NAME;
        return !commaTaken;
    }
}
