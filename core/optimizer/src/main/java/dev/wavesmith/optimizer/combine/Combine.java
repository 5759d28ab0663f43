package dev.wavesmith.optimizer.combine;

import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.pass.FunctionPass;
import dev.wavesmith.optimizer.analysis.TargetModel;
import dev.wavesmith.optimizer.fold.Worklist;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites small groups of instructions into cheaper ones, until no rule applies. It moves constants to the right, and
 * otherwise keeps the order of operands and of instructions, which the scheduler and the register assigner see.
 */
public final class Combine implements FunctionPass {
    /** Where in a pipeline the pass runs, which limits what it may create. */
    public enum Stage {
        BEFORE_LEGALIZATION,

        /**
         * Makes no arithmetic but on {@code i1}, {@code i32}, {@code i64} and scalar floats, and calls no new
         * intrinsic. Poison is no longer told from an arbitrary value, so a logical select becomes {@code and} or
         * {@code or}.
         */
        AFTER_LEGALIZATION
    }

    private final Stage stage;
    private final TargetModel target;

    public Combine(Stage stage, TargetModel target) {
        this.stage = stage;
        this.target = target;
    }

    @Override
    public void run(Function function) {
        if (!function.revisions().isSettled(stage)) {
            Worklist.run(
                    function,
                    new Rules(new CombineContext(function.module(), stage, target)),
                    function.revisions().settledAt(stage));
            function.revisions().markSettled(stage);
        }
    }

    /** Hands each instruction to the rules of its family. */
    private static final class Rules implements Worklist.Rule {
        private final CombineContext context;
        private final ArithmeticRules arithmetic;
        private final BitwiseRules bitwise;
        private final CastRules casts;
        private final ConditionRules conditions;
        private final DemandedBits demanded;
        private final BitFieldRules fields;
        private final FloatRules floats;
        private final RangeRules ranges;
        private final MemoryRules memory;
        private final Narrowing narrowing;
        private final VectorRules vectors;

        Rules(CombineContext context) {
            this.context = context;
            arithmetic = new ArithmeticRules(context);
            bitwise = new BitwiseRules(context);
            casts = new CastRules(context);
            conditions = new ConditionRules(context);
            demanded = new DemandedBits(context);
            fields = new BitFieldRules(context);
            floats = new FloatRules(context);
            ranges = new RangeRules(context);
            memory = new MemoryRules(context);
            narrowing = new Narrowing(context);
            vectors = new VectorRules(context);
        }

        @Override
        public @Nullable Value apply(Instruction instruction) {
            Value simpler = context.simplifier.simplify(instruction);
            if (simpler != null) {
                return simpler;
            }
            if (moveConstantRight(instruction)) {
                return instruction;
            }
            context.builder.placeBefore(instruction).setFastMath(instruction.flags());
            Opcode opcode = instruction.opcode();
            if ((opcode.isCast() || opcode.isBinary())
                    && conditions.foldIntoArms(instruction) instanceof Value folded) {
                return folded;
            }
            if (opcode.isIntegerBinary()) {
                return context.isWorkable(instruction.type())
                        ? integerBinary(instruction)
                        : context.isLegalized ? null : conditions.blend(instruction);
            }
            return switch (opcode) {
                case FNEG, FADD, FSUB, FMUL, FDIV, FCMP, FPTRUNC -> floats.apply(instruction);
                case CALL ->
                    floats.apply(instruction) instanceof Value result
                            ? result
                            : context.target.simplify(context.builder, instruction);
                case TRUNC -> truncation(instruction);
                case ZEXT, SEXT, BITCAST, SITOFP, UITOFP, FPEXT, INTTOPTR -> casts.apply(instruction);
                case ICMP -> comparison(instruction);
                case SELECT -> select(instruction);
                case COND_BR -> conditions.branch(instruction);
                case EXTRACTELEMENT -> vectors.extract(instruction);
                case INSERTELEMENT -> vectors.insert(instruction);
                case SHUFFLEVECTOR -> vectors.shuffle(instruction);
                case GETELEMENTPTR -> memory.address(instruction);
                case LOAD ->
                    memory.load(instruction) instanceof Value result
                            ? result
                            : context.target.simplify(context.builder, instruction);
                default -> null;
            };
        }

        private @Nullable Value comparison(Instruction compare) {
            Value result = conditions.compare(compare);
            result = result != null ? result : narrowing.compare(compare);
            return result != null ? result : ranges.compare(compare);
        }

        private @Nullable Value select(Instruction select) {
            Value result = conditions.select(select);
            result = result != null ? result : ranges.pair(select);
            result = result != null ? result : floats.pair(select);
            result = result != null ? result : fields.select(select);
            return result != null ? result : narrowing.select(select);
        }

        private @Nullable Value integerBinary(Instruction instruction) {
            Value result = switch (instruction.opcode()) {
                case AND, OR, XOR, SHL, LSHR, ASHR -> bitwise.apply(instruction);
                default -> arithmetic.apply(instruction);
            };
            result = result != null ? result : demanded.simplifyOperand(instruction);
            result = result != null ? result : ranges.pair(instruction);
            result = result != null ? result : floats.pair(instruction);
            result = result != null ? result : fields.chain(instruction);
            result = result != null ? result : fields.join(instruction);
            return result != null ? result : narrowing.binary(instruction);
        }

        private @Nullable Value truncation(Instruction trunc) {
            Value result = casts.apply(trunc);
            if (result == null && context.isWorkable(trunc.operand(0).type())) {
                result = demanded.simplifyOperand(trunc);
            }
            return result != null ? result : narrowing.truncation(trunc);
        }

        private static boolean moveConstantRight(Instruction instruction) {
            if (instruction.operandCount() < 2
                    || !(instruction.operand(0) instanceof Constant constant)
                    || instruction.operand(1) instanceof Constant) {
                return false;
            }
            if (instruction.opcode().isCompare()) {
                instruction.setPredicate(instruction.predicate().swapped());
            } else if (!instruction.opcode().isCommutative()
                    && !instruction.intrinsic().isCommutative()) {
                return false;
            }
            instruction.setOperand(0, instruction.operand(1));
            instruction.setOperand(1, constant);
            return true;
        }
    }
}
