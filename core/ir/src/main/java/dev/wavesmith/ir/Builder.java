package dev.wavesmith.ir;

import dev.wavesmith.base.Internal;
import dev.wavesmith.base.SourcePosition;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Makes instructions at an insertion point. They get the input position and debug location of the instruction that the
 * builder was last placed at, and floating-point operations get its {@linkplain #setFastMath fast-math flags}. Nothing
 * is folded, except that a cast to a value's own type is that value.
 *
 * {@snippet :
 * Builder b = Builder.before(multiply);
 * multiply.replaceWith(b.shl(multiply.operand(0), 3));
 * }
 */
public final class Builder extends ExpressionBuilder {
    private @Nullable Block block;
    private @Nullable Instruction next;
    private @Nullable SourcePosition position;
    private @Nullable MetadataNode debugLocation;
    private boolean followsDebugRecords;

    /** A builder that must be placed before it makes an instruction. */
    public Builder(IrModule module) {
        super(module);
    }

    public static Builder before(Instruction instruction) {
        return new Builder(instruction.module()).placeBefore(instruction);
    }

    public static Builder after(Instruction instruction) {
        return new Builder(instruction.module()).placeAfter(instruction);
    }

    public static Builder atEnd(Block block) {
        return new Builder(block.function().module()).placeAtEnd(block);
    }

    /** Places the builder between an instruction and the debug records that precede it. */
    public Builder placeBefore(Instruction instruction) {
        followsDebugRecords = true;
        block = instruction.block();
        next = instruction;
        return locateAt(instruction);
    }

    /** Places the builder after an instruction; after a phi, that is after all phis. */
    public Builder placeAfter(Instruction instruction) {
        followsDebugRecords = false;
        block = instruction.block();
        next = instruction.next();
        while (next != null && next.opcode() == Opcode.PHI) {
            next = next.next();
        }
        return locateAt(instruction);
    }

    /** Appends to a block that has no terminator yet. The location stays as it was. */
    public Builder placeAtEnd(Block block) {
        this.block = block;
        next = null;
        return this;
    }

    /** Gives new instructions the input position and debug location of this one. */
    @Internal
    public Builder locateAt(Instruction instruction) {
        position = instruction.position();
        debugLocation = instruction.debugLocation();
        return this;
    }

    public Builder setDebugLocation(@Nullable MetadataNode debugLocation) {
        this.debugLocation = debugLocation;
        return this;
    }

    /** Gives new floating-point operations the fast-math bits among these {@link Flags}. */
    public Builder setFastMath(int flags) {
        fastMath = flags & Flags.FAST;
        return this;
    }

    /** The block that the next instruction goes into. */
    public Block block() {
        // The instruction at the insertion point may have been erased, or moved by splitting its block.
        while (next != null && next.isErased()) {
            next = next.next();
        }
        if (next != null) {
            block = next.block();
        }
        return Objects.requireNonNull(block, "the builder has not been placed");
    }

    /** Inserts an instruction that is in no block. It keeps a location that it has already. */
    @Internal
    public Instruction insert(Instruction instruction) {
        Block destination = block();
        destination.link(instruction, next);
        if (followsDebugRecords && next != null && next.hasDebugRecords() && !instruction.is(Opcode.PHI)) {
            instruction.prependDebugRecords(next.debugRecords());
            next.setDebugRecords(List.of());
        }
        if (instruction.position() == null) {
            instruction.setPosition(position);
        }
        if (instruction.debugLocation() == null) {
            instruction.setDebugLocation(debugLocation);
        }
        return instruction;
    }

    @Override
    Instruction insert(Opcode opcode, Type type, Value... operands) {
        return insert(new Instruction(opcode, type, operands));
    }

    // Memory

    public Instruction alloca(Type type) {
        return alloca(type, i32(1), dataLayout().allocaAddressSpace());
    }

    public Instruction alloca(Type type, Value count, int addressSpace) {
        return insert(Opcode.ALLOCA, module.pointerTo(type, addressSpace), count)
                .setSourceType(type)
                .setAlignment(dataLayout().preferredAlignment(type));
    }

    public Instruction load(Type type, Value pointer) {
        return load(type, pointer, dataLayout().alignment(type));
    }

    public Instruction load(Type type, Value pointer, long alignment) {
        return insert(Opcode.LOAD, type, pointer).setAlignment(alignment);
    }

    public Instruction store(Value value, Value pointer) {
        return store(value, pointer, dataLayout().alignment(value.type()));
    }

    public Instruction store(Value value, Value pointer, long alignment) {
        return insert(Opcode.STORE, Type.VOID, value, pointer).setAlignment(alignment);
    }

    public Instruction gep(Type sourceType, Value pointer, Value... indices) {
        Value[] operands = new Value[indices.length + 1];
        operands[0] = pointer;
        Type shape = pointer.type();
        Type element = sourceType;
        for (int i = 0; i < indices.length; i++) {
            operands[i + 1] = indices[i];
            shape = indices[i].type().isVector() ? indices[i].type() : shape;
            if (i > 0) {
                element = element.elementType(element instanceof StructType ? fieldIndex(indices[i]) : 0);
            }
        }
        Type type = shape.withScalar(module.pointerTo(element, pointer.type().addressSpace()));
        return insert(Opcode.GETELEMENTPTR, type, operands).setSourceType(sourceType);
    }

    private static int fieldIndex(Value index) {
        Value scalar =
                index instanceof ConstantAggregate vector ? vector.elements().getFirst() : index;
        return scalar instanceof ConstantInt integer ? (int) integer.signedValue() : 0;
    }

    /** The address {@code offset} bytes after {@code pointer}. */
    public Instruction pointerAdd(Value pointer, Value offset) {
        return gep(Type.I8, pointer, offset);
    }

    public Value pointerAdd(Value pointer, long offset) {
        return offset == 0 ? pointer : pointerAdd(pointer, constant(indexType(pointer.type()), offset));
    }

    /** The integer type of offsets from a pointer of this type. */
    public Type indexType(Type pointer) {
        return types().integer(dataLayout().indexBits(pointer.addressSpace()));
    }

    public Instruction atomicRmw(
            AtomicOperation operation, Value pointer, Value value, AtomicOrdering ordering, String syncScope) {
        return insert(Opcode.ATOMICRMW, value.type(), pointer, value)
                .setAtomicOperation(operation)
                .setAtomic(ordering, syncScope)
                .setAlignment(dataLayout().storeSize(value.type()));
    }

    /** Gives the old value and whether it was replaced. */
    public Instruction cmpxchg(
            Value pointer,
            Value expected,
            Value replacement,
            AtomicOrdering success,
            AtomicOrdering failure,
            String syncScope) {
        return insert(Opcode.CMPXCHG, types().struct(expected.type(), Type.I1), pointer, expected, replacement)
                .setAtomic(success, syncScope)
                .setFailureOrdering(failure)
                .setAlignment(dataLayout().storeSize(expected.type()));
    }

    public Instruction fence(AtomicOrdering ordering, String syncScope) {
        return insert(Opcode.FENCE, Type.VOID).setAtomic(ordering, syncScope);
    }

    // Calls

    public Instruction call(Function callee, Value... arguments) {
        return call(callee.functionType(), callee, arguments).setCallingConvention(callee.callingConvention());
    }

    /** Calls a pointer or inline assembly. */
    public Instruction call(FunctionType type, Value callee, Value... arguments) {
        Value[] operands = new Value[arguments.length + 1];
        System.arraycopy(arguments, 0, operands, 0, arguments.length);
        operands[arguments.length] = callee;
        int flags = type.returnType().scalar().isFloat() ? fastMath : 0;
        return insert(Opcode.CALL, type.returnType(), operands)
                .setSourceType(type)
                .setFlags(flags);
    }

    /** Calls the function of this exact name, and declares it if need be. */
    public Instruction call(String name, Type returnType, Value... arguments) {
        return call(module.declare(name, signature(returnType, arguments)), arguments);
    }

    /** Calls an intrinsic, and declares it under its mangled name if need be. */
    public Instruction intrinsic(Intrinsic intrinsic, Type returnType, Value... arguments) {
        Function callee = module.recentIntrinsics.find(intrinsic, returnType, arguments);
        if (callee == null) {
            FunctionType type = signature(returnType, arguments);
            callee = module.declare(intrinsic, type);
            module.recentIntrinsics.add(callee);
        }
        return call(callee, arguments);
    }

    private FunctionType signature(Type returnType, Value[] arguments) {
        Type[] parameters = new Type[arguments.length];
        for (int i = 0; i < arguments.length; i++) {
            parameters[i] = arguments[i].type();
        }
        return types().function(returnType, parameters);
    }

    // Control flow

    /** An empty phi, after the other phis of the current block wherever the builder stands in it. */
    public Instruction phi(Type type) {
        Block destination = block();
        Instruction firstNonPhi = destination.first;
        while (firstNonPhi != null && firstNonPhi.opcode() == Opcode.PHI) {
            firstNonPhi = firstNonPhi.next();
        }
        Instruction phi = new Instruction(Opcode.PHI, type);
        phi.setPosition(position);
        destination.link(phi, firstNonPhi);
        return phi;
    }

    public Instruction br(Block target) {
        return insert(Opcode.BR, Type.VOID, target);
    }

    public Instruction condBr(Value condition, Block ifTrue, Block ifFalse) {
        return insert(Opcode.COND_BR, Type.VOID, condition, ifTrue, ifFalse);
    }

    /** A switch without cases; {@link Instruction#addCase} adds them. */
    public Instruction switchOn(Value value, Block defaultTarget) {
        return insert(Opcode.SWITCH, Type.VOID, value, defaultTarget);
    }

    public Instruction ret() {
        return insert(Opcode.RET, Type.VOID);
    }

    public Instruction ret(Value value) {
        return insert(Opcode.RET, Type.VOID, value);
    }

    public Instruction unreachable() {
        return insert(Opcode.UNREACHABLE, Type.VOID);
    }
}
