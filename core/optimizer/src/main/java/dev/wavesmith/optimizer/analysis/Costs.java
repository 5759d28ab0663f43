package dev.wavesmith.optimizer.analysis;

import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;

/** Rough sizes of operations on a GPU with 32-bit registers, in simple instructions. */
public final class Costs {
    private static final int REGISTER_BITS = 32;

    /** A reciprocal, its refinement and the corrections. */
    private static final int DIVISION = 12;

    /** A high product and a few shifts and sums. */
    private static final int DIVISION_BY_CONSTANT = 4;

    /** A short polynomial with the reduction of its argument. */
    private static final int LIBRARY_FUNCTION = 10;

    /** A guess that is large enough to keep passes from holding or choosing one lightly. */
    private static final int AGGREGATE_REGISTERS = 16;

    private Costs() {}

    /** About how many registers a value takes. */
    public static int registers(Type type) {
        if (type.isAggregate()) {
            return AGGREGATE_REGISTERS;
        }
        int registersPerLane =
                type.scalar().isPointer() ? 2 : Math.ceilDiv(type.scalar().bits(), REGISTER_BITS);
        return Math.max(1, type.lanes() * registersPerLane);
    }

    public static int of(Instruction instruction) {
        int registers = registers(instruction.type());
        return switch (instruction.opcode()) {
            case PHI,
                    BR,
                    BITCAST,
                    FREEZE,
                    TRUNC,
                    FNEG,
                    PTRTOINT,
                    INTTOPTR,
                    SHUFFLEVECTOR,
                    EXTRACTVALUE,
                    INSERTVALUE,
                    ALLOCA -> 0;
            case EXTRACTELEMENT, INSERTELEMENT ->
                instruction.operand(instruction.operandCount() - 1) instanceof Constant
                        ? 0
                        : registers(instruction.operand(0).type());
            case ZEXT, SEXT -> instruction.type().lanes();
            case UDIV, SDIV, UREM, SREM ->
                (instruction.operand(1) instanceof Constant ? DIVISION_BY_CONSTANT : DIVISION) * registers;
            case FDIV, FREM -> DIVISION * registers;
            case MUL -> registers * Math.ceilDiv(instruction.type().scalar().bits(), REGISTER_BITS);
            case FMUL -> isFused(instruction) ? 0 : registers;
            case LOAD, STORE -> 1;
            case CALL -> ofCall(instruction.intrinsic()) * registers;
            default -> registers;
        };
    }

    private static boolean isFused(Instruction product) {
        return product.has(Flags.CONTRACT)
                && product.hasOneUse()
                && (product.user(0).is(Opcode.FADD) || product.user(0).is(Opcode.FSUB));
    }

    private static int ofCall(Intrinsic intrinsic) {
        return switch (intrinsic) {
            case FABS -> 0;
            case FMA,
                    FMULADD,
                    MINNUM,
                    MAXNUM,
                    SMIN,
                    SMAX,
                    UMIN,
                    UMAX,
                    COPYSIGN,
                    FLOOR,
                    CEIL,
                    TRUNC,
                    RINT,
                    LDEXP,
                    FSHL,
                    FSHR,
                    CTPOP,
                    BITREVERSE,
                    CANONICALIZE,
                    IS_FPCLASS -> 1;
            case ABS, CTLZ, CTTZ -> 2;
            default ->
                intrinsic.isHint() ? 0 : intrinsic.isKnown() && !intrinsic.isElementWise() ? 1 : LIBRARY_FUNCTION;
        };
    }
}
