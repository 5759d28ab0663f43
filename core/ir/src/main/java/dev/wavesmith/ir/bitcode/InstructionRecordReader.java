package dev.wavesmith.ir.bitcode;

import static dev.wavesmith.ir.bitcode.BitcodeException.expect;
import static dev.wavesmith.ir.bitcode.BitcodeException.require;

import dev.wavesmith.ir.AtomicOperation;
import dev.wavesmith.ir.AtomicOrdering;
import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.InlineAsm;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.upgrade.Upgrades;
import dev.wavesmith.ir.verify.TypeRules;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Makes an instruction from its record. Operands count backwards from it, and one that is yet to come has a type. */
final class InstructionRecordReader {
    static final int CALL = 34;

    static final int BINARY = 2;
    static final int CAST = 3;
    static final int EXTRACT_ELEMENT = 6;
    static final int INSERT_ELEMENT = 7;
    static final int SHUFFLE = 8;
    static final int RETURN = 10;
    static final int BRANCH = 11;
    static final int SWITCH = 12;
    static final int UNREACHABLE = 15;
    static final int PHI = 16;
    static final int ALLOCA = 19;
    static final int LOAD = 20;
    static final int VA_ARG = 23;
    static final int EXTRACT_VALUE = 26;
    static final int INSERT_VALUE = 27;
    static final int COMPARE = 28;
    static final int SELECT = 29;
    static final int FENCE = 36;
    static final int ATOMIC_LOAD = 41;
    static final int ADDRESS = 43;
    static final int STORE = 44;
    static final int ATOMIC_STORE = 45;
    static final int COMPARE_EXCHANGE = 46;
    static final int UNARY = 56;
    static final int FREEZE = 58;
    static final int READ_MODIFY_WRITE = 59;

    static final List<AtomicOrdering> ORDERINGS = List.of(AtomicOrdering.values());
    static final List<AtomicOperation> ATOMIC_OPERATIONS = List.of(
            AtomicOperation.XCHG,
            AtomicOperation.ADD,
            AtomicOperation.SUB,
            AtomicOperation.AND,
            AtomicOperation.NAND,
            AtomicOperation.OR,
            AtomicOperation.XOR,
            AtomicOperation.MAX,
            AtomicOperation.MIN,
            AtomicOperation.UMAX,
            AtomicOperation.UMIN,
            AtomicOperation.FADD,
            AtomicOperation.FSUB,
            AtomicOperation.FMAX,
            AtomicOperation.FMIN,
            AtomicOperation.UINC_WRAP,
            AtomicOperation.UDEC_WRAP,
            AtomicOperation.USUB_COND,
            AtomicOperation.USUB_SAT,
            AtomicOperation.FMAXIMUM,
            AtomicOperation.FMINIMUM);

    private final Tables tables;
    private final ValueTable values;
    private final IrModule module;
    private final RecordFields fields;
    private final List<Block> blocks;
    private final int allocaAddressSpace;

    /** {@code fields} is the stream's one record, and {@code blocks} the function's list of them. */
    InstructionRecordReader(Tables tables, RecordFields fields, List<Block> blocks, int allocaAddressSpace) {
        this.tables = tables;
        this.values = tables.values();
        this.module = tables.module();
        this.fields = fields;
        this.blocks = blocks;
        this.allocaAddressSpace = allocaAddressSpace;
    }

    /** Any instruction but a call. */
    Instruction read() {
        return switch (fields.code) {
            case RETURN ->
                fields.hasNext()
                        ? new Instruction(Opcode.RET, Type.VOID, typed())
                        : new Instruction(Opcode.RET, Type.VOID);
            case BRANCH -> branch();
            case SWITCH -> switchInstruction();
            case UNREACHABLE -> new Instruction(Opcode.UNREACHABLE, Type.VOID);
            case PHI -> phi();
            case ALLOCA -> alloca();
            case ADDRESS -> address();
            case FENCE -> ordered(new Instruction(Opcode.FENCE, Type.VOID));
            case VA_ARG -> {
                Value list = operand(type());
                yield new Instruction(Opcode.VA_ARG, type(), list);
            }
            case LOAD, ATOMIC_LOAD, STORE, ATOMIC_STORE -> loadOrStore(typed());
            case COMPARE_EXCHANGE -> compareExchange(typed(), typed());
            case READ_MODIFY_WRITE -> readModifyWrite(typed(), typed());
            case BINARY, CAST, COMPARE, SELECT, UNARY, FREEZE -> withFlags(arithmetic(typed()));
            case EXTRACT_ELEMENT, INSERT_ELEMENT, SHUFFLE, EXTRACT_VALUE, INSERT_VALUE -> rearrangement(typed());
            default -> throw BitcodeException.unknown("instruction record", fields.code);
        };
    }

    /** Inline assembly can only be called. */
    Value typed() {
        return data(callee());
    }

    private static Value data(Value value) {
        require(!(value instanceof InlineAsm), "inline assembly is used as a value");
        return value;
    }

    Value callee() {
        int number = values.size() - fields.nextInt();
        return number < values.size() ? values.get(number) : values.get(number, type());
    }

    Value operand(Type type) {
        return data(values.get(values.size() - fields.nextInt(), type));
    }

    private Type type() {
        return tables.types().get(fields.next());
    }

    private Block block() {
        return BitcodeException.select(blocks, fields.next(), "block number");
    }

    private Instruction withFlags(Instruction instruction) {
        return instruction.setFlags(Operators.flags(instruction.opcode(), fields.optional()));
    }

    private Instruction arithmetic(Value first) {
        Type type = first.type();
        if (fields.code == CAST) {
            Type result = type();
            Opcode cast = Operators.cast(fields.next());
            return new Instruction(
                    tables.types().hasBytes() ? Upgrades.castOfBytes(cast, type, result) : cast, result, first);
        }
        if (fields.code == UNARY || fields.code == FREEZE) {
            fields.skip(1);
            return new Instruction(fields.code == UNARY ? Opcode.FNEG : Opcode.FREEZE, type, first);
        }
        Value second = operand(type);
        if (fields.code == COMPARE) {
            Predicate predicate = Operators.predicate(fields.next());
            return new Instruction(
                            predicate.isFloat() ? Opcode.FCMP : Opcode.ICMP, type.withScalar(Type.I1), first, second)
                    .setPredicate(predicate);
        }
        return fields.code == SELECT
                ? new Instruction(Opcode.SELECT, type, typed(), first, second)
                : new Instruction(Operators.binary(fields.next(), type), type, first, second);
    }

    private Instruction rearrangement(Value first) {
        Type type = first.type();
        return switch (fields.code) {
            case EXTRACT_ELEMENT -> new Instruction(Opcode.EXTRACTELEMENT, type.scalar(), first, typed());
            case INSERT_ELEMENT -> new Instruction(Opcode.INSERTELEMENT, type, first, operand(type.scalar()), typed());
            case INSERT_VALUE -> new Instruction(Opcode.INSERTVALUE, type, first, typed()).setIndices(path());
            case EXTRACT_VALUE -> {
                int[] path = path();
                yield new Instruction(Opcode.EXTRACTVALUE, TypeRules.elementAt(type, path, null), first)
                        .setIndices(path);
            }
            default -> shuffle(first, operand(type), expect(Constant.class, typed(), "a constant mask"));
        };
    }

    private int[] path() {
        int[] path = new int[fields.remaining()];
        Arrays.setAll(path, _ -> fields.nextInt());
        return path;
    }

    private Instruction shuffle(Value first, Value second, Constant mask) {
        require(
                first.type().isVector() && mask.type().isVector() && mask.type().scalar() == Type.I32,
                "a shuffle needs vectors");
        int[] lanes = new int[mask.type().lanes()];
        Arrays.setAll(
                lanes,
                index -> module.constants().element(mask, index) instanceof ConstantInt lane
                        ? (int) Math.min(lane.unsignedValue(), Integer.MAX_VALUE)
                        : -1);
        return new Instruction(
                        Opcode.SHUFFLEVECTOR, module.types().vector(first.type().scalar(), lanes.length), first, second)
                .setIndices(lanes);
    }

    private Instruction branch() {
        Block first = block();
        if (!fields.hasNext()) {
            return new Instruction(Opcode.BR, Type.VOID, first);
        }
        Block second = block();
        return new Instruction(Opcode.COND_BR, Type.VOID, operand(Type.I1), first, second);
    }

    private Instruction switchInstruction() {
        Instruction instruction = new Instruction(Opcode.SWITCH, Type.VOID, operand(type()), block());
        while (fields.hasNext()) {
            instruction.addCase(
                    expect(ConstantInt.class, values.constant(fields.next()), "an integer for a case"), block());
        }
        return instruction;
    }

    private Instruction phi() {
        Instruction phi = new Instruction(Opcode.PHI, type());
        while (fields.remaining() > 1) {
            phi.addIncoming(values.get(values.size() - (int) fields.nextSigned(), phi.type()), block());
        }
        return withFlags(phi);
    }

    /** The alignment's logarithm is in bits 0 to 4 and 8 to 10, with flags between. */
    private Instruction alloca() {
        Type allocated = type();
        require(allocated.isSized(), "an alloca has no size");
        Type countType = type();
        Value count = values.get(fields.nextInt(), countType);
        long packed = fields.next();
        long alignment = RecordFields.alignment((packed & 0x1F) | (packed >> 8 & 7) << 5);
        Type pointer = tables.types().pointer(fields.hasNext() ? fields.next() : allocaAddressSpace);
        return new Instruction(Opcode.ALLOCA, pointer, count)
                .setSourceType(allocated)
                .setAlignment(alignment == 0 ? module.dataLayout().preferredAlignment(allocated) : alignment);
    }

    private Instruction address() {
        int flags = Operators.flags(Opcode.GETELEMENTPTR, fields.next());
        Type sourceType = type();
        List<Value> list = new ArrayList<>();
        while (fields.hasNext()) {
            list.add(typed());
        }
        require(!list.isEmpty(), "an address has no base");
        Value[] operands = list.toArray(new Value[0]);
        return new Instruction(
                        Opcode.GETELEMENTPTR, TypeRules.addressType(module, sourceType, operands, null), operands)
                .setSourceType(sourceType)
                .setFlags(flags);
    }

    private Instruction loadOrStore(Value pointer) {
        boolean loads = fields.code == LOAD || fields.code == ATOMIC_LOAD;
        Instruction access = loads
                ? new Instruction(Opcode.LOAD, type(), pointer)
                : new Instruction(Opcode.STORE, Type.VOID, typed(), pointer);
        flag(aligned(access), Flags.VOLATILE);
        return fields.hasNext() ? ordered(access) : access;
    }

    private Instruction compareExchange(Value pointer, Value expected) {
        Instruction exchange = new Instruction(
                Opcode.CMPXCHG,
                module.types().struct(expected.type(), Type.I1),
                pointer,
                expected,
                operand(expected.type()));
        ordered(flag(exchange, Flags.VOLATILE)).setFailureOrdering(ordering());
        return aligned(flag(exchange, Flags.WEAK));
    }

    private Instruction readModifyWrite(Value pointer, Value value) {
        Instruction update = new Instruction(Opcode.ATOMICRMW, value.type(), pointer, value);
        update.setAtomicOperation(BitcodeException.select(ATOMIC_OPERATIONS, fields.next(), "atomic operation"));
        return aligned(ordered(flag(update, Flags.VOLATILE)));
    }

    private Instruction flag(Instruction instruction, int flag) {
        return instruction.addFlags(fields.next() == 0 ? 0 : flag);
    }

    private Instruction aligned(Instruction access) {
        long alignment = RecordFields.alignment(fields.optional());
        require(access.accessType().isSized(), "an access has no size");
        return access.setAlignment(alignment == 0 ? module.dataLayout().alignment(access.accessType()) : alignment);
    }

    private Instruction ordered(Instruction instruction) {
        return instruction.setAtomic(
                ordering(), BitcodeException.select(tables.syncScopes(), fields.next(), "synchronization scope"));
    }

    private AtomicOrdering ordering() {
        return BitcodeException.select(ORDERINGS, fields.next(), "atomic ordering");
    }
}
