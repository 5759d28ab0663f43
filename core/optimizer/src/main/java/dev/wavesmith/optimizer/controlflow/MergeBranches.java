package dev.wavesmith.optimizer.controlflow;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.MetadataOperand;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.analysis.ReversePostOrder;
import dev.wavesmith.ir.pass.FunctionPass;
import dev.wavesmith.optimizer.analysis.AccessMetadata;
import dev.wavesmith.optimizer.analysis.Address;
import org.jspecify.annotations.Nullable;

/**
 * Does once what both sides of a branch do: at their start, if it is the same, and at their end, if it differs in at most
 * one operand, which a phi then chooses. A wave whose lanes disagree runs both sides, so this saves time as well as code.
 */
public final class MergeBranches implements FunctionPass {
    /** How far past instructions that only compute a match is looked for. */
    private static final int MAX_SKIPPED = 8;

    @Override
    public void run(Function function) {
        ReversePostOrder order = RemoveUnreachableBlocks.remove(function);
        for (Block block : order.blocks()) {
            if (block.terminator().is(Opcode.COND_BR)
                    && block.successor(0).predecessorCount() == 1
                    && block.successor(1).predecessorCount() == 1) {
                hoistAccesses(block.terminator());
            }
            if (block.predecessorCount() == 2
                    && isSide(block.predecessor(0), block, order)
                    && isSide(block.predecessor(1), block, order)) {
                sinkEnds(block, block.predecessor(0), block.predecessor(1));
            }
        }
    }

    private static boolean isSide(Block side, Block join, ReversePostOrder order) {
        return side.terminator().is(Opcode.BR) && order.indexOf(side) < order.indexOf(join);
    }

    /** Value numbering hoists what only computes. Equal operands are there before the branch, as both sides see them. */
    private static void hoistAccesses(Instruction branch) {
        while (firstEffect(branch.successor(0)) instanceof Instruction first
                && firstEffect(branch.successor(1)) instanceof Instruction second
                && first.opcode().isMemoryAccess()
                && areAlike(first, second)
                && first.operands().equals(second.operands())) {
            first.moveBefore(branch);
            merge(first, second);
        }
    }

    private static @Nullable Instruction firstEffect(Block side) {
        Instruction instruction = side.first();
        for (int i = 0; i < MAX_SKIPPED && instruction != null && instruction.isSpeculatable(); i++) {
            instruction = instruction.next();
        }
        return instruction;
    }

    private static void sinkEnds(Block join, Block left, Block right) {
        while (left.terminator().previous() instanceof Instruction first
                && right.terminator().previous() instanceof Instruction second
                && canSink(first, second, join)) {
            Instruction result = first.hasUses() ? first.user(0) : null;
            for (int i = 0; i < first.operandCount(); i++) {
                if (first.operand(i) != second.operand(i)) {
                    Instruction choice = Builder.before(join.first())
                            .insert(new Instruction(Opcode.PHI, first.operand(i).type()));
                    first.setOperand(
                            i, choice.addIncoming(first.operand(i), left).addIncoming(second.operand(i), right));
                }
            }
            if (result != null) {
                result.replaceAllUsesWith(first);
                result.erase();
            }
            first.moveBefore(join.firstNonPhi());
            merge(first, second);
        }
    }

    private static boolean canSink(Instruction first, Instruction second, Block join) {
        boolean isUnused = !first.hasUses() && !second.hasUses();
        boolean meetInPhi = first.hasOneUse()
                && second.hasOneUse()
                && first.user(0) == second.user(0)
                && first.user(0).block() == join;
        if (!areAlike(first, second) || !(isUnused || meetInPhi)) {
            return false;
        }
        int differences = 0;
        for (int i = 0; i < first.operandCount(); i++) {
            if (first.operand(i) != second.operand(i)) {
                differences += willFollow(first, second, i) ? 0 : 1;
                if (differences > 1 || !canChoose(first, second, i)) {
                    return false;
                }
            }
        }
        return true;
    }

    /** The phi for two operands that can sink in their turn will not stay. */
    private static boolean willFollow(Instruction first, Instruction second, int index) {
        return first.operand(index) instanceof Instruction one
                && second.operand(index) instanceof Instruction other
                && one.block() == first.block()
                && other.block() == second.block()
                && one.hasOneUse()
                && other.hasOneUse()
                && areAlike(one, other);
    }

    /** A constant is worth more where it is, and so is the address of an alloca, or one that may be in another space. */
    private static boolean canChoose(Instruction first, Instruction second, int index) {

        Value one = first.operand(index);
        Value other = second.operand(index);
        boolean isStored = first.is(Opcode.STORE) && index == 0;
        if (one.type() != other.type()
                || one.type().isAggregate()
                || one instanceof MetadataOperand
                || (!isStored && (one instanceof Constant || other instanceof Constant))) {
            return false;
        }
        Value object = Address.underlyingObject(one);
        return !one.type().scalar().isPointer()
                || (object == Address.underlyingObject(other) && !object.is(Opcode.ALLOCA));
    }

    private static boolean areAlike(Instruction first, Instruction second) {
        Opcode opcode = first.opcode();
        if (opcode != second.opcode()
                || first.type() != second.type()
                || first.operandCount() != second.operandCount()) {
            return false;
        }
        return switch (opcode) {
            case LOAD, STORE -> first.isSimple() && second.isSimple() && first.alignment() == second.alignment();
            case GETELEMENTPTR -> first.sourceType() == second.sourceType();
            case ICMP, FCMP -> first.predicate() == second.predicate();
            case CALL ->
                first.intrinsic().isElementWise()
                        && first.callee() == second.callee()
                        && first.attributeList().result().isEmpty();
            default -> opcode.isBinary() || opcode.isCast() || opcode == Opcode.SELECT || opcode == Opcode.FNEG;
        };
    }

    private static void merge(Instruction kept, Instruction twin) {
        kept.setFlags(kept.flags() & twin.flags());
        AccessMetadata.intersect(kept, twin);
        if (kept.debugLocation() != twin.debugLocation()) {
            // Either line would be wrong for the lanes of the other side.
            kept.setDebugLocation(null);
        }
        twin.replaceAllUsesWith(kept);
        twin.erase();
    }
}
