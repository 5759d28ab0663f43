package dev.wavesmith.amdgpu.compiler.lower;

import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.InlineConstants;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.ValueType;
import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.pass.FunctionPass;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Turns the bounds checks of a tile, {@code x + c < y} for many constants, into {@code y - x > c}. One subtraction then
 * replaces the sums and the registers that held them. It saturates, so each answer stays the same however far apart
 * {@code x} and {@code y} are.
 */
public record CompareDistances(Target target) implements FunctionPass {
    /** With fewer sums to save, the subtraction gains too little for the step that it adds to each check. */
    private static final int FEWEST_SUMS = 3;

    /** How far a value is followed to show that it differs by lane. */
    private static final int DEPTH = 8;

    /** A sum that more read is taken to stay, which keeps the pass linear. */
    private static final int MOST_CHECKS = 16;

    private record Sides(Value left, Value right) {}

    @Override
    public void run(Function function) {
        if (!GpuOpcode.V_SUB_NC_I32.existsOn(target)) {
            return;
        }
        Map<Sides, List<Instruction>> checks = new LinkedHashMap<>();
        for (Block block : function.blocks()) {
            for (Instruction check : block) {
                if (isCheck(check) && (isSum(check.operand(0)) || isSum(check.operand(1)))) {
                    checks.computeIfAbsent(
                                    new Sides(base(check.operand(0)), base(check.operand(1))), _ -> new ArrayList<>())
                            .add(check);
                }
            }
            if (!checks.isEmpty()) {
                checks.forEach(this::rewrite);
                checks = new LinkedHashMap<>();
            }
        }
    }

    private static boolean isCheck(Instruction instruction) {
        return instruction.is(Opcode.ICMP)
                && instruction.operand(0).type() == Type.I32
                && !instruction.predicate().isUnsigned()
                && !(instruction.operand(1) instanceof Constant);
    }

    /** Whether it adds a constant of 16 bits, and cannot overflow. */
    private static boolean isSum(Value value) {
        return value instanceof Instruction sum
                && (sum.is(Opcode.ADD) ? sum.has(Flags.NSW) : sum.is(Opcode.OR) && sum.has(Flags.DISJOINT))
                && sum.operand(1) instanceof ConstantInt constant
                && constant.signedValue() == (short) constant.signedValue();
    }

    private static Value base(Value value) {
        return isSum(value) ? ((Instruction) value).operand(0) : value;
    }

    private static long offset(Value value) {
        return isSum(value) ? ((ConstantInt) ((Instruction) value).operand(1)).signedValue() : 0;
    }

    private void rewrite(Sides sides, List<Instruction> checks) {
        // The scalar unit has no subtraction that saturates.
        if (checks.size() < FEWEST_SUMS
                || !(differsByLane(sides.left(), DEPTH) || differsByLane(sides.right(), DEPTH))) {
            return;
        }
        checks.removeIf(check ->
                !target.has(Feature.VOP3_LITERAL) && !InlineConstants.isInline(bound(check), ValueType.B32, target));
        Set<Value> saved = new HashSet<>();
        for (Instruction check : checks) {
            for (int side = 0; side < 2; side++) {
                if (isSum(check.operand(side)) && isOnlyChecked((Instruction) check.operand(side))) {
                    saved.add(check.operand(side));
                }
            }
        }
        if (saved.size() < FEWEST_SUMS) {
            return;
        }
        Value distance =
                Builder.before(checks.getFirst()).intrinsic(Intrinsic.SSUB_SAT, Type.I32, sides.right(), sides.left());
        for (Instruction check : checks) {
            check.replaceAllUsesWith(
                    Builder.before(check).icmp(check.predicate().swapped(), distance, bound(check)));
            check.erase();
        }
    }

    private static long bound(Instruction check) {
        return offset(check.operand(0)) - offset(check.operand(1));
    }

    private static boolean isOnlyChecked(Instruction sum) {
        for (int index = 0; index < sum.useCount(); index++) {
            if (index == MOST_CHECKS || !isCheck(sum.user(index))) {
                return false;
            }
        }
        return true;
    }

    private static boolean differsByLane(Value value, int depth) {
        if (!(value instanceof Instruction instruction) || depth == 0) {
            return false;
        }
        if (instruction.is(Opcode.CALL)) {
            return instruction.intrinsic().isSourceOfDivergence();
        }
        return instruction.opcode().isBinary()
                && (differsByLane(instruction.operand(0), depth - 1)
                        || differsByLane(instruction.operand(1), depth - 1));
    }
}
