package dev.wavesmith.ir.bitcode;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.InlineAsm;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.MetadataOperand;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.OperandBundle;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import java.util.List;

/** Writes the instructions of one function. Operands count backwards, and one that is yet to come has a type. */
final class InstructionRecords {
    /** The bits of an alloca and of a call that say that the record holds a type. */
    private static final int ALLOCA_HAS_TYPE = 1 << 6;

    private static final int CALL_HAS_TYPE = 1 << 15;

    private final BitstreamWriter out;
    private final Numbering numbering;
    private final RecordNumbers<Value> locals = new RecordNumbers<>();
    private final RecordNumbers<Value> blocks = new RecordNumbers<>();

    /** The number of the next instruction that has a result. */
    private int next;

    InstructionRecords(BitstreamWriter out, Numbering numbering, Function function) {
        this.out = out;
        this.numbering = numbering;
        function.arguments().forEach(locals::add);
        next = numbering.values.size() + locals.size();
        for (Block block : function.blocks()) {
            blocks.add(block);
            for (Instruction instruction : block) {
                if (!instruction.type().isVoid()) {
                    locals.add(instruction);
                }
            }
        }
    }

    /** The arguments, and the instructions that have a result. */
    List<Value> locals() {
        return locals.all();
    }

    int numberOf(Value value) {
        if (value instanceof Block) {
            return blocks.of(value);
        } else if (value instanceof MetadataOperand operand) {
            return numbering.of(operand.metadata());
        }
        return value instanceof Constant ? numbering.values.of(value) : numbering.values.size() + locals.of(value);
    }

    void write(Instruction instruction) {
        out.emit(addOperands(instruction));
        next += instruction.type().isVoid() ? 0 : 1;
    }

    /** Returns the record's code. */
    private int addOperands(Instruction instruction) {
        return switch (instruction.opcode()) {
            case RET -> allTyped(instruction, InstructionRecordReader.RETURN);
            case UNREACHABLE -> InstructionRecordReader.UNREACHABLE;
            case BR, COND_BR -> branch(instruction);
            case SWITCH -> switchInstruction(instruction);
            case PHI -> phi(instruction);
            case ALLOCA -> alloca(instruction);
            case CALL -> call(instruction);
            case LOAD, STORE, CMPXCHG, ATOMICRMW, FENCE -> access(instruction);
            case FREEZE -> allTyped(instruction, InstructionRecordReader.FREEZE);
            case EXTRACTELEMENT -> allTyped(instruction, InstructionRecordReader.EXTRACT_ELEMENT);
            case EXTRACTVALUE -> withPath(instruction, InstructionRecordReader.EXTRACT_VALUE);
            case INSERTVALUE -> withPath(instruction, InstructionRecordReader.INSERT_VALUE);
            case INSERTELEMENT ->
                three(
                        instruction.operand(0),
                        instruction.operand(1),
                        instruction.operand(2),
                        InstructionRecordReader.INSERT_ELEMENT);
            case SHUFFLEVECTOR ->
                three(
                        instruction.operand(0),
                        instruction.operand(1),
                        numbering.shuffleMask(instruction),
                        InstructionRecordReader.SHUFFLE);
            case GETELEMENTPTR -> {
                out.add(flags(instruction));
                type(instruction.sourceType());
                yield allTyped(instruction, InstructionRecordReader.ADDRESS);
            }
            case VA_ARG -> {
                type(instruction.operand(0).type());
                relative(instruction.operand(0));
                type(instruction.type());
                yield InstructionRecordReader.VA_ARG;
            }
            default -> withFlags(instruction, arithmetic(instruction));
        };
    }

    private int arithmetic(Instruction instruction) {
        Opcode opcode = instruction.opcode();
        if (opcode == Opcode.SELECT) {
            return three(
                    instruction.operand(1),
                    instruction.operand(2),
                    instruction.operand(0),
                    InstructionRecordReader.SELECT);
        }
        typed(instruction.operand(0));
        if (opcode.isCast()) {
            type(instruction.type()).add(Operators.codeOfCast(opcode));
            return InstructionRecordReader.CAST;
        } else if (opcode == Opcode.FNEG) {
            out.add(0);
            return InstructionRecordReader.UNARY;
        }
        relative(instruction.operand(1))
                .add(opcode.isCompare() ? instruction.predicate().code() : Operators.codeOfBinary(opcode));
        return opcode.isCompare() ? InstructionRecordReader.COMPARE : InstructionRecordReader.BINARY;
    }

    private int branch(Instruction branch) {
        for (int index = 0; index < branch.successorCount(); index++) {
            out.add(numberOf(branch.successor(index)));
        }
        if (branch.is(Opcode.COND_BR)) {
            relative(branch.operand(0));
        }
        return InstructionRecordReader.BRANCH;
    }

    private int switchInstruction(Instruction instruction) {
        type(instruction.operand(0).type());
        relative(instruction.operand(0)).add(numberOf(instruction.operand(1)));
        for (int index = 0; index < instruction.caseCount(); index++) {
            out.add(numberOf(instruction.caseValue(index))).add(numberOf(instruction.caseTarget(index)));
        }
        return InstructionRecordReader.SWITCH;
    }

    private int phi(Instruction phi) {
        type(phi.type());
        for (int index = 0; index < phi.operandCount(); index++) {
            out.addSigned((long) next - numberOf(phi.operand(index))).add(numberOf(phi.incomingBlock(index)));
        }
        return withFlags(phi, InstructionRecordReader.PHI);
    }

    /** The alignment's logarithm is in bits 0 to 4 and 8 to 10, with flags between. */
    private int alloca(Instruction alloca) {
        int alignment = Long.SIZE - Long.numberOfLeadingZeros(alloca.alignment());
        type(alloca.sourceType());
        type(alloca.operand(0).type()).add(numberOf(alloca.operand(0)));
        out.add((alignment & 0x1F) | (alignment >> 5) << 8 | ALLOCA_HAS_TYPE)
                .add(alloca.type().addressSpace());
        return InstructionRecordReader.ALLOCA;
    }

    private int access(Instruction access) {
        switch (access.opcode()) {
            case FENCE -> {
                ordering(access);
                return InstructionRecordReader.FENCE;
            }
            case CMPXCHG -> {
                typed(access.operand(0));
                typed(access.operand(1));
                relative(access.operand(2)).add(access.isVolatile());
                ordering(access)
                        .add(access.failureOrdering().ordinal())
                        .add(access.has(Flags.WEAK))
                        .addAlignment(access.alignment());
                return InstructionRecordReader.COMPARE_EXCHANGE;
            }
            case ATOMICRMW -> {
                access.operands().forEach(this::typed);
                out.add(InstructionRecordReader.ATOMIC_OPERATIONS.indexOf(access.atomicOperation()))
                        .add(access.isVolatile());
                ordering(access).addAlignment(access.alignment());
                return InstructionRecordReader.READ_MODIFY_WRITE;
            }
            default -> {
                return loadOrStore(access);
            }
        }
    }

    private int loadOrStore(Instruction access) {
        boolean loads = access.is(Opcode.LOAD);
        typed(access.pointer());
        (loads ? type(access.type()) : typed(access.operand(0)))
                .addAlignment(access.alignment())
                .add(access.isVolatile());
        if (!access.isAtomic()) {
            return loads ? InstructionRecordReader.LOAD : InstructionRecordReader.STORE;
        }
        ordering(access);
        return loads ? InstructionRecordReader.ATOMIC_LOAD : InstructionRecordReader.ATOMIC_STORE;
    }

    /** Writes the call's bundles first. */
    private int call(Instruction call) {
        int input = call.argumentCount();
        for (OperandBundle bundle : call.bundles()) {
            out.add(numbering.bundleTags.of(bundle.tag()));
            call.operands().subList(input, input + bundle.inputCount()).forEach(this::typed);
            out.emit(BodyReader.BUNDLE);
            input += bundle.inputCount();
        }
        out.add(numbering.attributeLists.of(call.attributeList()));
        out.add(call.callingConvention().code() << 1
                | CALL_HAS_TYPE
                | (call.has(Flags.TAIL) || call.has(Flags.MUSTTAIL) ? BodyReader.TAIL : 0)
                | (call.has(Flags.MUSTTAIL) ? BodyReader.MUST_TAIL : 0)
                | (call.has(Flags.NOTAIL) ? BodyReader.NO_TAIL : 0)
                | (flags(call) != 0 ? BodyReader.HAS_FAST_MATH : 0));
        withFlags(call, InstructionRecordReader.CALL);
        type(call.functionType());
        if (call.callee() instanceof InlineAsm code) {
            out.add(next - numbering.values.of(new Numbering.Assembly(code, call.functionType())));
        } else {
            typed(call.callee());
        }
        int fixed = call.functionType().parameters().size();
        call.arguments().subList(0, fixed).forEach(this::relative);
        call.arguments().subList(fixed, call.argumentCount()).forEach(this::typed);
        return InstructionRecordReader.CALL;
    }

    private int allTyped(Instruction instruction, int code) {
        instruction.operands().forEach(this::typed);
        return code;
    }

    private int withPath(Instruction instruction, int code) {
        allTyped(instruction, code);
        for (int index : instruction.indices()) {
            out.add(index);
        }
        return code;
    }

    /** The second operand's type follows from the first's. */
    private int three(Value first, Value second, Value third, int code) {
        typed(first);
        relative(second);
        typed(third);
        return code;
    }

    private int withFlags(Instruction instruction, int code) {
        if (flags(instruction) != 0) {
            out.add(flags(instruction));
        }
        return code;
    }

    private static long flags(Instruction instruction) {
        return Operators.bitsOf(instruction.opcode(), instruction.flags());
    }

    private BitstreamWriter ordering(Instruction instruction) {
        return out.add(instruction.ordering().ordinal()).add(numbering.syncScopes.of(instruction.syncScope()));
    }

    private BitstreamWriter typed(Value value) {
        relative(value);
        return numberOf(value) >= next ? type(value.type()) : out;
    }

    private BitstreamWriter relative(Value value) {
        return out.add(Integer.toUnsignedLong(next - numberOf(value)));
    }

    private BitstreamWriter type(Type type) {
        return out.add(numbering.types.of(type));
    }
}
