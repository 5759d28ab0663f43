package dev.wavesmith.ir;

import dev.wavesmith.base.CompileException;
import dev.wavesmith.base.Internal;
import dev.wavesmith.ir.internal.Marker;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One instruction of any kind. {@link Opcode} lists the operands of each; {@link Builder} is the way to make one. */
public final class Instruction extends User {
    private int flags;
    private byte alignmentLog2;
    private @Nullable Predicate predicate;
    private @Nullable Type sourceType;
    private InstructionDetails details = InstructionDetails.DEFAULTS;

    /** An instruction in no block yet. It uses its operands from now on, and keeps the array. */
    @Internal
    public Instruction(Opcode opcode, Type type, Value... operands) {
        super(opcode, type, operands);
    }

    public Opcode opcode() {
        return opcode;
    }

    /** Changes to an opcode with the same operands, such as {@code or} to {@code add}, and clears the flags. */
    @Internal
    public void setOpcode(Opcode opcode) {
        this.opcode = opcode;
        this.flags = 0;
        if (block != null) {
            block.function.census.addOpcode(opcode);
            block.function.census.addCallee(this);
        }
    }

    /** A copy in no block, with the same operands and without debug records. */
    @Internal
    public Instruction copy() {
        return copy(type, copyOfOperands(operandCount));
    }

    /** A copy in no block, with another type and other operands. */
    @Internal
    public Instruction copy(Type newType, Value... newOperands) {
        Instruction copy = new Instruction(opcode, newType, newOperands);
        copy.setName(newType.isVoid() ? "" : name());
        copy.flags = flags;
        copy.alignmentLog2 = alignmentLog2;
        copy.predicate = predicate;
        copy.sourceType = sourceType;
        copy.details = details == InstructionDetails.DEFAULTS ? details : details.copy();
        copy.attachments = attachments;
        copy.copyLocationFrom(this);
        return copy;
    }

    // Flags and other properties

    /** A set of {@link Flags}. */
    public int flags() {
        return flags;
    }

    /** Whether all the given {@link Flags} are set. */
    public boolean has(int wanted) {
        return (flags & wanted) == wanted;
    }

    public Instruction setFlags(int flags) {
        this.flags = flags;
        return this;
    }

    public Instruction addFlags(int added) {
        return setFlags(flags | added);
    }

    public Predicate predicate() {
        return Objects.requireNonNull(predicate, "not a comparison");
    }

    @Internal
    public Instruction setPredicate(Predicate predicate) {
        this.predicate = predicate;
        return this;
    }

    /** What an alloca allocates, what a getelementptr indexes, or the {@link FunctionType} of a call. */
    public Type sourceType() {
        return Objects.requireNonNull(sourceType, "no source type");
    }

    @Internal
    public Instruction setSourceType(Type sourceType) {
        this.sourceType = sourceType;
        return this;
    }

    /** The mask of a shufflevector, with -1 for poison, or the path into an aggregate. Must not be written. */
    public int[] indices() {
        return details.indices;
    }

    @Internal
    public Instruction setIndices(int... indices) {
        ownDetails().indices = indices.clone();
        return this;
    }

    // Memory

    /** Which operand is the address of a memory access or the base of a getelementptr. */
    public int pointerIndex() {
        return opcode == Opcode.STORE ? 1 : 0;
    }

    public Value pointer() {
        return operand(pointerIndex());
    }

    /** The type that a memory access reads or writes. */
    public Type accessType() {
        return opcode == Opcode.LOAD
                ? type
                : operand(opcode == Opcode.STORE ? 0 : 1).type();
    }

    /** The alignment of a memory access or alloca, in bytes. */
    public long alignment() {
        return 1L << alignmentLog2;
    }

    /** Sets the alignment to the largest power of two that divides {@code bytes}. */
    public Instruction setAlignment(long bytes) {
        alignmentLog2 = (byte) (bytes == 0 ? 0 : Long.numberOfTrailingZeros(bytes));
        return this;
    }

    public boolean isVolatile() {
        return has(Flags.VOLATILE);
    }

    public boolean isAtomic() {
        return details.ordering != AtomicOrdering.NOT_ATOMIC;
    }

    /** Whether this access is neither volatile nor atomic. */
    @Internal
    public boolean isSimple() {
        return !isVolatile() && !isAtomic();
    }

    public AtomicOrdering ordering() {
        return details.ordering;
    }

    /** The ordering of a cmpxchg that does not store. */
    public AtomicOrdering failureOrdering() {
        return details.failureOrdering;
    }

    /** Such as {@code agent}; empty for the whole system. */
    public String syncScope() {
        return details.syncScope;
    }

    public Instruction setAtomic(AtomicOrdering ordering, String syncScope) {
        ownDetails().ordering = ordering;
        details.syncScope = syncScope;
        return this;
    }

    public Instruction setFailureOrdering(AtomicOrdering ordering) {
        ownDetails().failureOrdering = ordering;
        return this;
    }

    public AtomicOperation atomicOperation() {
        return details.atomicOperation;
    }

    public Instruction setAtomicOperation(AtomicOperation operation) {
        ownDetails().atomicOperation = operation;
        return this;
    }

    // Effects

    /** A volatile or ordered access counts as both reading and writing. */
    public MemoryEffect memoryEffect() {
        return opcode.mayTouchMemory() ? Effects.memory(this) : MemoryEffect.NONE;
    }

    public boolean mayReadMemory() {
        return memoryEffect().reads();
    }

    public boolean mayWriteMemory() {
        return opcode.mayTouchMemory() && Effects.memory(this).writes();
    }

    /** Whether the instruction must stay even if nothing uses its result. */
    public boolean hasSideEffects() {
        return opcode.isTerminator() || mayWriteMemory() || (opcode == Opcode.CALL && Effects.mayLoopForever(this));
    }

    /** Whether it communicates with other lanes, so that the set of lanes that run it together must not change. */
    public boolean isConvergent() {
        return Effects.isConvergent(this);
    }

    /** Whether it may run where the program would not have run it. */
    @Internal
    public boolean isSpeculatable() {
        return Effects.isSpeculatable(this);
    }

    // Calls

    public Value callee() {
        return operand(operandCount - 1);
    }

    /** The function that a direct call calls; null for any other instruction. */
    public @Nullable Function calledFunction() {
        return opcode == Opcode.CALL && operandCount > 0 && operands[operandCount - 1] instanceof Function function
                ? function
                : null;
    }

    /** {@link Intrinsic#NONE} unless this is a call of one. */
    public Intrinsic intrinsic() {
        return opcode == Opcode.CALL ? calledIntrinsic() : Intrinsic.NONE;
    }

    public FunctionType functionType() {
        return (FunctionType) sourceType();
    }

    /** The arguments of a call are its first operands. */
    public int argumentCount() {
        return operandCount - 1 - details.bundleInputs;
    }

    /** A snapshot of a call's arguments. */
    public List<Value> arguments() {
        return Arrays.asList(copyOfOperands(argumentCount()));
    }

    public CallingConvention callingConvention() {
        return details.callingConvention;
    }

    public Instruction setCallingConvention(CallingConvention convention) {
        if (convention != details.callingConvention) {
            ownDetails().callingConvention = convention;
        }
        return this;
    }

    /** The attributes written on a call itself. */
    public AttributeList attributeList() {
        return details.attributes;
    }

    public Instruction setAttributeList(AttributeList attributes) {
        ownDetails().attributes = attributes;
        return this;
    }

    /** Whether a call, or the function it calls, has this function attribute. */
    public boolean hasAttribute(String key) {
        Function function = calledFunction();
        return details.attributes.function().has(key)
                || (function != null && function.attributes().has(key));
    }

    @Internal
    public boolean hasAttribute(Marker marker) {
        Function function = calledFunction();
        return details.attributes.function().has(marker)
                || (function != null && function.attributes().has(marker));
    }

    public List<OperandBundle> bundles() {
        return details.bundles;
    }

    /** Says how the operands between the arguments and the callee are grouped. */
    @Internal
    public Instruction setBundles(List<OperandBundle> bundles) {
        ownDetails().setBundles(bundles);
        return this;
    }

    // Phis: operand i arrives from incomingBlock(i), and there is one for each edge

    public Block incomingBlock(int index) {
        return details.incomingBlocks[Objects.checkIndex(index, operandCount)];
    }

    @Internal
    public void setIncomingBlock(int index, Block from) {
        details.incomingBlocks[Objects.checkIndex(index, operandCount)] = from;
    }

    /** The first entry for a predecessor, or -1. */
    public int incomingIndex(Block from) {
        for (int i = 0; i < operandCount; i++) {
            if (details.incomingBlocks[i] == from) {
                return i;
            }
        }
        return -1;
    }

    public Value incomingValue(Block from) {
        return operand(anyIncomingIndex(from));
    }

    public Instruction addIncoming(Value value, Block from) {
        addOperand(value);
        if (ownDetails().incomingBlocks.length < operandCount) {
            details.reserveIncoming(operands.length);
        }
        details.incomingBlocks[operandCount - 1] = from;
        return this;
    }

    @Internal
    public void removeIncoming(int index) {
        removeOperand(index);
        System.arraycopy(details.incomingBlocks, index + 1, details.incomingBlocks, index, operandCount - index);
    }

    // Terminators

    public int successorCount() {
        return opcode == Opcode.COND_BR ? 2 : opcode == Opcode.BR ? 1 : opcode == Opcode.SWITCH ? operandCount / 2 : 0;
    }

    /** Successor 0 is the true target of a conditional branch, and the default of a switch. */
    public Block successor(int index) {
        return (Block) operand(successorOperand(index));
    }

    /** Redirects one edge, and leaves the phis of both targets to the caller. */
    @Internal
    public void setSuccessor(int index, Block target) {
        setOperand(successorOperand(index), target);
    }

    public int caseCount() {
        return operandCount / 2 - 1;
    }

    public ConstantInt caseValue(int index) {
        return (ConstantInt) operand(2 * index + 2);
    }

    public Block caseTarget(int index) {
        return successor(index + 1);
    }

    public Instruction addCase(ConstantInt value, Block target) {
        addOperand(value);
        addOperand(target);
        return this;
    }

    // Metadata and origin

    /** Attaches a node, or with null removes it. */
    public Instruction setMetadata(String kind, @Nullable MetadataNode node) {
        if (attachments != null || node != null) {
            setAttachments(Attachment.with(attachments(), kind, node));
        }
        return this;
    }

    /** An error that points at this instruction, or else at its function, for the caller to throw. */
    @Internal
    public CompileException error(String message) {
        return position() == null && block != null
                ? function().error(message)
                : new CompileException(position(), message);
    }

    @Override
    public String toString() {
        return super.toString() + " (" + opcode.keyword() + ")";
    }

    int anyIncomingIndex(Block from) {
        return details.findIncoming(from, operandCount);
    }

    private Intrinsic calledIntrinsic() {
        return operandCount > 0 && operands[operandCount - 1] instanceof Function function
                ? function.intrinsic()
                : Intrinsic.NONE;
    }

    private int successorOperand(int index) {
        return opcode == Opcode.BR ? index : opcode == Opcode.COND_BR ? index + 1 : 2 * index + 1;
    }

    private InstructionDetails ownDetails() {
        if (details == InstructionDetails.DEFAULTS) {
            details = new InstructionDetails();
        }
        return details;
    }
}
