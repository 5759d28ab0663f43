package dev.wavesmith.optimizer.memory;

import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantExpression;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.LocalValue;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Undefined;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.AddressSpaces;
import dev.wavesmith.ir.internal.Marker;
import dev.wavesmith.ir.pass.FunctionPass;
import dev.wavesmith.optimizer.analysis.Address;
import dev.wavesmith.optimizer.analysis.TargetModel;
import dev.wavesmith.optimizer.controlflow.RemoveUnreachableBlocks;
import dev.wavesmith.optimizer.redundancy.EliminateDeadCode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes accesses through flat pointers use the address space that the pointer is known to come from, which is faster
 * and tells alias analysis more. The analysis starts from the hope that every pointer has one, so it sees through loops.
 */
public record InferAddressSpaces(TargetModel target) implements FunctionPass {
    private static final int UNDECIDED = -1;

    @Override
    public void run(Function function) {
        AddressSpaces spaces = target.addressSpaces(function.module());
        int flat = spaces.numberOf(AddressSpaces.Region.FLAT);
        if (flat >= 0
                && function.mayHaveType(type -> type.isPointer() && type.addressSpace() == flat)
                && usesFlatPointers(function, flat)) {
            new Inference(function, spaces, flat, target.hostPassesGlobalPointers()).run();
            new EliminateDeadCode().run(function);
        }
    }

    private static boolean usesFlatPointers(Function function, int flat) {
        for (Block block : function.blocks()) {
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                for (int i = instruction.pointerIndex(); i < endOfPointers(instruction); i++) {
                    if (instruction.operand(i).type().isPointer()
                            && instruction.operand(i).type().addressSpace() == flat) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    /** Where the operands end that could just as well be in another address space. */
    private static int endOfPointers(Instruction user) {
        return switch (user.opcode()) {
            case LOAD, STORE, ATOMICRMW, CMPXCHG -> user.isVolatile() ? 0 : user.pointerIndex() + 1;
            case ADDRSPACECAST -> 1;
            case CALL ->
                switch (user.intrinsic()) {
                    case MEMCPY, MEMCPY_INLINE, MEMMOVE, MEMSET, MEMSET_INLINE -> 2;
                    default -> 0;
                };
            default -> 0;
        };
    }

    private static final class Inference {
        private final Function function;
        private final AddressSpaces spaces;
        private final int flat;
        private final boolean hostPassesGlobal;
        private final Builder b;
        private final int[] inferred;
        private final @Nullable Value[] rewritten;

        Inference(Function function, AddressSpaces spaces, int flat, boolean hostPassesGlobal) {
            this.hostPassesGlobal = hostPassesGlobal;
            this.function = function;
            this.spaces = spaces;
            this.flat = flat;
            this.b = new Builder(function.module());
            this.inferred = new int[function.valueIdBound()];
            this.rewritten = new Value[function.valueIdBound()];
        }

        void run() {
            List<Instruction> instructions = new ArrayList<>();
            for (Block block : RemoveUnreachableBlocks.remove(function).blocks()) {
                instructions.addAll(block.instructions());
            }
            List<Instruction> derived = new ArrayList<>(instructions);
            derived.removeIf(instruction -> !isDerived(instruction));
            solve(derived);
            derived.removeIf(instruction -> !isSpecific(spaceOf(instruction)));
            for (Instruction pointer : derived) {
                rewritten[pointer.id()] = rewrite(pointer, spaceOf(pointer));
            }
            for (Instruction phi : derived) {
                if (phi.opcode() == Opcode.PHI && rewritten[phi.id()] instanceof Instruction copy) {
                    for (int i = 0; i < phi.operandCount(); i++) {
                        copy.addIncoming(in(phi.operand(i), spaceOf(phi)), phi.incomingBlock(i));
                    }
                }
            }
            for (Instruction user : instructions) {
                redirect(user);
            }
        }

        private boolean isFlat(Value value) {
            return value.type().isPointer() && value.type().addressSpace() == flat;
        }

        private boolean isSpecific(int space) {
            return space != flat && space != UNDECIDED;
        }

        private boolean isDerived(Instruction instruction) {
            Opcode opcode = instruction.opcode();
            return isFlat(instruction)
                    && (opcode == Opcode.GETELEMENTPTR || opcode == Opcode.PHI || opcode == Opcode.SELECT);
        }

        private void solve(List<Instruction> derived) {
            Arrays.fill(inferred, UNDECIDED);
            Deque<Instruction> pending = new ArrayDeque<>(derived);
            while (!pending.isEmpty()) {
                Instruction pointer = pending.removeFirst();
                int space = UNDECIDED;
                for (int i = 0; i < pointer.operandCount(); i++) {
                    int other = isFlat(pointer.operand(i)) ? spaceOf(pointer.operand(i)) : UNDECIDED;
                    space = space == UNDECIDED || space == other ? other : other == UNDECIDED ? space : flat;
                }
                if (space != inferred[pointer.id()]) {
                    inferred[pointer.id()] = space;
                    for (Instruction user : pointer.users()) {
                        if (isDerived(user)) {
                            pending.addLast(user);
                        }
                    }
                }
            }
        }

        private int spaceOf(Value pointer) {
            if (pointer instanceof Instruction instruction) {
                if (isDerived(instruction)) {
                    return inferred[instruction.id()];
                }
                if (instruction.opcode() == Opcode.ADDRSPACECAST) {
                    return knownSpace(instruction.operand(0));
                }
            }
            if (pointer instanceof ConstantExpression expression && Address.derives(expression.opcode())) {
                return expression.opcode() == Opcode.ADDRSPACECAST
                        ? knownSpace(expression.operand(0))
                        : spaceOf(expression.operand(0));
            }
            return pointer instanceof Undefined
                    ? UNDECIDED
                    : comesFromHost(pointer) ? spaces.numberOf(AddressSpaces.Region.GLOBAL) : flat;
        }

        private int knownSpace(Value source) {
            return spaces.region(source) == AddressSpaces.Region.UNKNOWN
                    ? flat
                    : source.type().addressSpace();
        }

        /** The host can only pass pointers to global memory, as arguments or in constant memory. */
        private boolean comesFromHost(Value pointer) {
            if (!hostPassesGlobal) {
                return false;
            }
            if (pointer instanceof Argument argument) {
                return function.isKernel()
                        && !argument.attributes().has(Marker.BYREF)
                        && !argument.attributes().has(Marker.BYVAL);
            }
            return pointer instanceof Instruction load
                    && load.opcode() == Opcode.LOAD
                    && spaces.region(load.pointer()) == AddressSpaces.Region.CONSTANT;
        }

        private Value rewrite(Instruction pointer, int space) {
            Type type = b.types().pointer(space);
            if (pointer.opcode() == Opcode.PHI) {
                return b.placeBefore(pointer).phi(type);
            }
            Value[] operands = new Value[pointer.operandCount()];
            for (int i = 0; i < operands.length; i++) {
                operands[i] = isFlat(pointer.operand(i)) ? in(pointer.operand(i), space) : pointer.operand(i);
            }
            return b.placeBefore(pointer).insert(pointer.copy(type, operands));
        }

        /** The same address as a flat pointer, in the space that was inferred for it. */
        private Value in(Value pointer, int space) {
            Type type = b.types().pointer(space);
            if (spaceOf(pointer) == UNDECIDED) {
                return b.poison(type);
            }
            if (pointer instanceof ConstantExpression expression) {
                if (expression.opcode() != Opcode.GETELEMENTPTR) {
                    return expression.opcode() == Opcode.ADDRSPACECAST
                            ? expression.operand(0)
                            : in(expression.operand(0), space);
                }
                List<Constant> operands = new ArrayList<>(expression.operands());
                operands.set(0, (Constant) in(expression.operand(0), space));
                return b.constants()
                        .expression(
                                Opcode.GETELEMENTPTR,
                                type,
                                operands,
                                expression.flags(),
                                expression.sourceType(),
                                null);
            }
            if (pointer instanceof Instruction cast && cast.opcode() == Opcode.ADDRSPACECAST) {
                return cast.operand(0);
            }
            int id = ((LocalValue) pointer).id();
            Value known = rewritten[id];
            if (known == null) {
                Builder place = pointer instanceof Instruction load
                        ? Builder.after(load)
                        : Builder.before(function.entry().first());
                known = place.addrSpaceCast(pointer, type);
                rewritten[id] = known;
            }
            return known;
        }

        private void redirect(Instruction user) {
            boolean changed = false;
            for (int i = user.pointerIndex(); i < endOfPointers(user); i++) {
                int space = isFlat(user.operand(i)) ? spaceOf(user.operand(i)) : flat;
                if (!isSpecific(space)) {
                    continue;
                }
                if (user.opcode() == Opcode.ADDRSPACECAST) {
                    if (user.type().addressSpace() == space) {
                        user.replaceAllUsesWith(in(user.operand(0), space));
                    }
                } else if (spaces.region(space) != AddressSpaces.Region.CONSTANT
                        || user.opcode() == Opcode.LOAD
                        || (user.opcode() == Opcode.CALL && i == 1)) {
                    user.setOperand(i, in(user.operand(i), space));
                    changed = true;
                }
            }
            if (changed && user.opcode() == Opcode.CALL) {
                b.placeBefore(user)
                        .intrinsic(user.intrinsic(), Type.VOID, user.arguments().toArray(new Value[0]))
                        .setAttributeList(user.attributeList());
                user.erase();
            }
        }
    }
}
