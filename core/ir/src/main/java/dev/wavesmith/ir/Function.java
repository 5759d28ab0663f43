package dev.wavesmith.ir;

import dev.wavesmith.base.Internal;
import dev.wavesmith.ir.internal.ImageAccess;
import dev.wavesmith.ir.internal.Revisions;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A function: a declaration until it has a block. */
public final class Function extends GlobalValue {
    final Census census = new Census();
    final Revisions revisions;
    private List<Argument> arguments;
    private CallingConvention callingConvention = CallingConvention.C;
    private Intrinsic intrinsic;
    private @Nullable ImageAccess imageAccess;
    private @Nullable Block first;
    private @Nullable Block last;
    private @Nullable List<Block> blockSnapshot;
    private boolean isReleased;
    private int blockCount;
    private int valueIdBound;
    private int blockIdBound;

    Function(IrModule module, String name, FunctionType type, int addressSpace) {
        super(module, name, type, addressSpace);
        revisions = new Revisions(module::poll);
        intrinsic = Intrinsic.named(name);
        arguments = createArguments(type);
    }

    private List<Argument> createArguments(FunctionType type) {
        Argument[] created = new Argument[type.parameters().size()];
        for (int i = 0; i < created.length; i++) {
            created[i] = new Argument(this, i, type.parameters().get(i));
            created[i].id = valueIdBound++;
            census.addType(created[i].type);
        }
        return List.of(created);
    }

    public FunctionType functionType() {
        return (FunctionType) valueType();
    }

    /** Changes the signature to one with as many parameters, and the arguments' types with it. */
    @Internal
    @Override
    public void setValueType(Type valueType) {
        super.setValueType(valueType);
        for (Argument argument : arguments) {
            argument.setType(functionType().parameters().get(argument.index()));
        }
    }

    /** Changes to any signature, with new arguments. The caller replaces the uses of the old ones, and mends calls. */
    @Internal
    public void replaceSignature(FunctionType type) {
        super.setValueType(type);
        arguments = createArguments(type);
        renumber();
    }

    public Type returnType() {
        return functionType().returnType();
    }

    public List<Argument> arguments() {
        return arguments;
    }

    public Argument argument(int index) {
        return arguments.get(index);
    }

    public CallingConvention callingConvention() {
        return callingConvention;
    }

    public void setCallingConvention(CallingConvention callingConvention) {
        this.callingConvention = callingConvention;
    }

    public boolean isKernel() {
        return callingConvention.isKernel();
    }

    /** {@link Intrinsic#NONE} for an ordinary function. */
    public Intrinsic intrinsic() {
        return intrinsic;
    }

    /** Whether the name starts with {@code llvm.}. */
    public boolean isIntrinsic() {
        return intrinsic != Intrinsic.NONE;
    }

    @Override
    public boolean isDeclaration() {
        return first == null;
    }

    @Internal
    @Override
    public void copyPropertiesFrom(GlobalValue other) {
        super.copyPropertiesFrom(other);
        if (other instanceof Function function) {
            callingConvention = function.callingConvention;
        }
    }

    public Block entry() {
        return Objects.requireNonNull(firstBlock(), "a declaration has no blocks");
    }

    /** A snapshot of the blocks in layout order, which costs nothing while they stay the same. */
    public List<Block> blocks() {
        List<Block> snapshot = blockSnapshot;
        if (snapshot == null) {
            Block[] blocks = new Block[blockCount];
            int index = 0;
            for (Block block = firstBlock(); block != null; block = block.next) {
                blocks[index++] = block;
            }
            snapshot = List.of(blocks);
            blockSnapshot = snapshot;
        }
        return snapshot;
    }

    /** A snapshot of all instructions in layout order. */
    public List<Instruction> instructions() {
        List<Instruction> instructions = new ArrayList<>();
        for (Block block = firstBlock(); block != null; block = block.next) {
            for (Instruction instruction = block.first; instruction != null; instruction = instruction.next) {
                instructions.add(instruction);
            }
        }
        return instructions;
    }

    /** A snapshot of the instructions with one opcode, in layout order. It costs nothing if there never was one. */
    public List<Instruction> instructions(Opcode opcode) {
        List<Instruction> found = new ArrayList<>();
        for (Block block = census.mayHave(opcode) ? firstBlock() : null; block != null; block = block.next) {
            block.collect(opcode, found);
        }
        return found;
    }

    /**
     * A snapshot of the calls of some intrinsics, in layout order; {@link Intrinsic#NONE} stands for every other callee.
     * It costs nothing if there never was one.
     */
    public List<Instruction> calls(java.util.function.Predicate<Intrinsic> wanted) {
        if (!census.mayCall(
                callee -> wanted.test(callee instanceof Function known ? known.intrinsic : Intrinsic.NONE))) {
            return List.of();
        }
        List<Instruction> calls = instructions(Opcode.CALL);
        calls.removeIf(call -> !wanted.test(call.intrinsic()));
        return calls;
    }

    /** Whether any instruction has a debug record. */
    @Internal
    public boolean hasDebugRecords() {
        for (Block block = firstBlock(); block != null; block = block.next) {
            for (Instruction instruction = block.first; instruction != null; instruction = instruction.next) {
                if (instruction.hasDebugRecords()) {
                    return true;
                }
            }
        }
        return false;
    }

    /** The {@link #calls} of all but intrinsics. */
    public List<Instruction> ordinaryCalls() {
        return calls(intrinsic -> intrinsic == Intrinsic.NONE);
    }

    /** False if it is certain, without a look at the body, that no instruction has this opcode. */
    @Internal
    public boolean mayHave(Opcode opcode) {
        return census.mayHave(opcode);
    }

    /** False if it is certain, without a look at the body, that no argument, result or constant operand has such a type. */
    @Internal
    public boolean mayHaveType(java.util.function.Predicate<Type> wanted) {
        return census.mayHaveType(wanted);
    }

    /**
     * False if it is certain, without a look at the body, that no operand is a variable, an alias, a constant expression,
     * or a list that {@linkplain ConstantAggregate#holdsAddress holds an address}.
     */
    @Internal
    public boolean mayHaveAddressConstants() {
        return census.mayHaveAddressConstants();
    }

    @Internal
    public Revisions revisions() {
        return revisions;
    }

    /** Appends an empty block. */
    public Block addBlock(String name) {
        return addBlockAfter(last, name);
    }

    /** Adds an empty block after {@code previous}; with null, as the new entry. */
    public Block addBlockAfter(@Nullable Block previous, String name) {
        Block block = new Block(this);
        block.setName(name);
        block.id = blockIdBound++;
        link(block, previous);
        return block;
    }

    /** The size of an array indexed by the ids of arguments and instructions. It grows as instructions are added. */
    @Internal
    public int valueIdBound() {
        return valueIdBound;
    }

    /** The size of an array indexed by the ids of blocks. */
    @Internal
    public int blockIdBound() {
        return blockIdBound;
    }

    /** Makes the ids dense again, in layout order. This invalidates every table that is indexed by them. */
    @Internal
    public void renumber() {
        revisions.changeControlFlow();
        valueIdBound = 0;
        for (Argument argument : arguments) {
            argument.id = valueIdBound++;
        }
        blockIdBound = 0;
        for (Block block = firstBlock(); block != null; block = block.next) {
            block.id = blockIdBound++;
            valueIdBound = block.renumber(valueIdBound);
        }
    }

    /** Moves all blocks of {@code other} to the end of this function. The caller replaces the uses of its arguments. */
    @Internal
    public void takeBody(Function other) {
        for (Block block : other.blocks()) {
            other.unlink(block);
            block.function = this;
            link(block, last);
        }
        census.addAll(other.census);
        revisions.forgetSettled();
        renumber();
    }

    /** Turns this function into a declaration. */
    @Internal
    public void deleteBody() {
        for (Block block : blocks()) {
            block.erase();
        }
    }

    /**
     * Lets the collector have a body whose code has been made. The function stays a definition, but nothing may ask for
     * its blocks any more. All links are cut, or a part that has grown old would keep the young ones alive.
     */
    @Internal
    public void releaseBody() {
        for (Block block : blocks()) {
            block.cutLinks();
        }
        for (Argument argument : arguments) {
            argument.cutUsers();
        }
        last = first;
        blockSnapshot = null;
        revisions.changeControlFlow();
        isReleased = true;
    }

    private @Nullable Block firstBlock() {
        if (isReleased) {
            throw new IllegalStateException("the body of " + this + " was released");
        }
        return first;
    }

    void resolveIntrinsic() {
        intrinsic = Intrinsic.named(name);
        imageAccess = null;
    }

    /** What the name says, read once. Threads may race to read it, since the answer is immutable. */
    @Internal
    public @Nullable ImageAccess imageAccess() {
        ImageAccess known = imageAccess;
        if (known == null) {
            known = ImageAccess.parse(name);
            imageAccess = known;
        }
        return known;
    }

    int nextValueId() {
        return valueIdBound++;
    }

    void link(Block block, @Nullable Block previous) {
        Block next = previous == null ? first : previous.next;
        block.previous = previous;
        block.next = next;
        if (previous == null) {
            first = block;
        } else {
            previous.next = block;
        }
        if (next == null) {
            last = block;
        } else {
            next.previous = block;
        }
        blockCount++;
        revisions.changeControlFlow();
        blockSnapshot = null;
    }

    void unlink(Block block) {
        if (block.previous == null) {
            first = block.next;
        } else {
            block.previous.next = block.next;
        }
        if (block.next == null) {
            last = block.previous;
        } else {
            block.next.previous = block.previous;
        }
        blockCount--;
        revisions.changeControlFlow();
        blockSnapshot = null;
    }
}
