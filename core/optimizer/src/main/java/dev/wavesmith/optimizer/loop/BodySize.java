package dev.wavesmith.optimizer.loop;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.analysis.Loop;
import dev.wavesmith.ir.internal.AddressSpaces;
import dev.wavesmith.optimizer.analysis.Address;
import dev.wavesmith.optimizer.analysis.Costs;
import dev.wavesmith.optimizer.analysis.LinearForms;
import dev.wavesmith.optimizer.analysis.Patterns;
import dev.wavesmith.optimizer.analysis.Recurrence;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one round of a simplified loop costs, in the units of {@link Costs}.
 *
 * @param copied how many instructions a copy has before anything folds
 * @param unrolled the cost that is left when the counters are constant: arithmetic on them is gone, and so are the offsets
 *     that they add to addresses and the accesses to the allocas that they index
 * @param indexesAlloca whether the counters index an alloca, which unrolling lets into registers
 * @param indexesLocal whether they index the work-group's memory, whose accesses then merge and run ahead
 * @param loadsFromDevice whether it waits for global memory, which several rounds could do together
 * @param communicates whether lanes may meet in it or wait for each other
 */
record BodySize(
        int copied,
        int rolled,
        int unrolled,
        boolean indexesAlloca,
        boolean indexesLocal,
        boolean loadsFromDevice,
        boolean communicates) {
    /** An address, an extension, a sum and a product lie between an access and a counter. */
    private static final int MAX_INDEX_DEPTH = 4;

    /** What a value is once the loop is fully unrolled. */
    private enum Becomes {
        CONSTANT,
        /** A value from outside the loop, plus a constant. */
        OFFSET
    }

    /** Null if the body must not be copied. */
    static @Nullable BodySize of(Loop loop, AddressSpaces spaces, LinearForms forms) {
        Map<Value, Becomes> folded = new HashMap<>();
        for (Instruction phi : loop.header().phis()) {
            if (Recurrence.of(phi, loop, forms) instanceof Recurrence counter && counter.constantStep() != 0) {
                folded.put(phi, counter.start() instanceof ConstantInt ? Becomes.CONSTANT : Becomes.OFFSET);
            } else if (isShiftedConstant(phi, loop)) {
                folded.put(phi, Becomes.CONSTANT);
            }
        }
        int copied = 0;
        int rolled = 0;
        int unrolled = 0;
        Set<AddressSpaces.Region> indexed = EnumSet.noneOf(AddressSpaces.Region.class);
        boolean loadsFromDevice = false;
        boolean communicates = false;
        for (Block block : loop.blocks()) {
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                if (Patterns.mustStayUnique(instruction)) {
                    return null;
                }
                boolean isFree = fold(instruction, loop, folded);
                if (instruction.opcode().isMemoryAccess()) {
                    Value pointer = instruction.pointer();
                    boolean isAlloca = Address.objectThroughLoops(pointer).is(Opcode.ALLOCA);
                    AddressSpaces.Region region = isAlloca ? AddressSpaces.Region.PRIVATE : spaces.region(pointer);
                    isFree = isAlloca && (loop.isInvariant(pointer) || folded.containsKey(pointer));
                    if (isAlloca
                            ? dependsOn(pointer, folded, 0)
                            : folded.containsKey(pointer) && region == AddressSpaces.Region.LOCAL) {
                        indexed.add(region);
                    }
                    loadsFromDevice |= instruction.is(Opcode.LOAD) && region.mayOverlap(AddressSpaces.Region.GLOBAL);
                }
                communicates |= Patterns.communicates(instruction);
                copied++;
                rolled += Costs.of(instruction);
                unrolled += isFree ? 0 : Costs.of(instruction);
            }
        }
        return new BodySize(
                copied,
                Math.max(1, rolled),
                Math.max(1, unrolled),
                indexed.contains(AddressSpaces.Region.PRIVATE),
                indexed.contains(AddressSpaces.Region.LOCAL),
                loadsFromDevice,
                communicates);
    }

    private static boolean isShiftedConstant(Instruction phi, Loop loop) {
        return phi.incomingValue(Objects.requireNonNull(loop.preheader())) instanceof ConstantInt
                && phi.incomingValue(loop.latches().getFirst()) instanceof Instruction next
                && next.opcode().isIntegerBinary()
                && next.operand(0) == phi
                && next.operand(1) instanceof ConstantInt;
    }

    /** An index may also hold the counters of inner loops, which can be unrolled once this one is. */
    private static boolean dependsOn(Value value, Map<Value, Becomes> folded, int depth) {
        if (folded.containsKey(value)) {
            return true;
        }
        if (depth < MAX_INDEX_DEPTH && value instanceof Instruction instruction && instruction.isSpeculatable()) {
            for (int i = 0; i < instruction.operandCount(); i++) {
                if (dependsOn(instruction.operand(i), folded, depth + 1)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Returns whether the instruction disappears. */
    private static boolean fold(Instruction instruction, Loop loop, Map<Value, Becomes> folded) {
        if (instruction.is(Opcode.PHI) || instruction.operandCount() == 0) {
            return false;
        }
        if (instruction.opcode().isTerminator()) {
            return folded.containsKey(instruction.operand(0));
        }
        boolean allConstant = true;
        for (int i = 0; i < instruction.operandCount(); i++) {
            Value operand = instruction.operand(i);
            Becomes becomes = folded.get(operand);
            if (becomes == null && !loop.isInvariant(operand)) {
                return false;
            }
            allConstant &= becomes == Becomes.CONSTANT || operand instanceof Constant;
        }
        boolean keepsOffset = switch (instruction.opcode()) {
            case ADD, SUB, GETELEMENTPTR, SEXT, ZEXT, TRUNC, ADDRSPACECAST -> true;
            case OR -> instruction.has(Flags.DISJOINT);
            case SHL, MUL -> instruction.operand(1) instanceof Constant;
            default -> false;
        };
        boolean isConstant = allConstant && instruction.isSpeculatable() && !instruction.is(Opcode.GETELEMENTPTR);
        if (isConstant || keepsOffset) {
            folded.put(instruction, isConstant ? Becomes.CONSTANT : Becomes.OFFSET);
        }
        return isConstant || keepsOffset;
    }
}
