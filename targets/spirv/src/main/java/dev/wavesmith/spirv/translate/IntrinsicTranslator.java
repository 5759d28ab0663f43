package dev.wavesmith.spirv.translate;

import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.spirv.assemble.Id;
import dev.wavesmith.spirv.assemble.SpirvCode;
import dev.wavesmith.spirv.assemble.SpirvType;
import dev.wavesmith.spirv.assemble.Unsupported;
import dev.wavesmith.spirv.grammar.Decoration;
import dev.wavesmith.spirv.grammar.Op;
import dev.wavesmith.spirv.grammar.OpenClStd;
import dev.wavesmith.spirv.grammar.StorageClass;
import dev.wavesmith.spirv.mapping.FunctionState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Translates the intrinsics that SPIR-V has instructions for. */
final class IntrinsicTranslator {
    private final FunctionState frame;
    private final SpirvCode code;
    private final MemoryAccesses memory;

    IntrinsicTranslator(FunctionState frame, MemoryAccesses memory) {
        this.frame = frame;
        this.code = frame.code();
        this.memory = memory;
    }

    @Nullable
    Id translate(Instruction call) {
        switch (call.intrinsic()) {
            case MEMCPY, MEMCPY_INLINE, MEMMOVE -> memory.copy(call);
            case MEMSET, MEMSET_INLINE -> memory.fill(call);
            case LIFETIME_START -> memory.markLifetime(Op.LifetimeStart, call);
            case LIFETIME_END -> memory.markLifetime(Op.LifetimeStop, call);
            case PTR_ANNOTATION, VAR_ANNOTATION -> {
                frame.globals().annotations().annotate(argument(call, 0).number(), call.operand(1));
                return argument(call, 0);
            }
            case ASSUME -> code.effect(Op.AssumeTrueKHR, argument(call, 0));
            case EXPECT -> {
                return code.binary(Op.ExpectKHR, argument(call, 0), argument(call, 1));
            }
            case ARITHMETIC_FENCE -> {
                return code.value(Op.ArithmeticFenceEXT, frame.typeOf(call), argument(call, 0));
            }
            case BITREVERSE -> {
                return code.value(Op.BitReverse, frame.typeOf(call), argument(call, 0));
            }
            case STACKSAVE -> {
                return hasStack()
                        ? code.value(Op.SaveMemoryINTEL, code.types().i8().pointer(StorageClass.Function))
                        : code.constants().zero(frame.typeOf(call));
            }
            case STACKRESTORE -> {
                if (hasStack()) {
                    code.effect(
                            Op.RestoreMemoryINTEL,
                            frame.value(call.operand(0), code.types().i8().pointer(StorageClass.Function)));
                }
            }
            // SPIR-V has no tokens: invocations converge by the shape of the control flow.
            case EXPERIMENTAL_CONVERGENCE_ENTRY, EXPERIMENTAL_CONVERGENCE_ANCHOR, EXPERIMENTAL_CONVERGENCE_LOOP -> {}
            // SPIR-V cannot stop a kernel, and a trap is followed by code that is unreachable or harmless.
            case TRAP, DEBUGTRAP, UBSANTRAP -> {}
            default -> {
                return compute(call);
            }
        }
        return null;
    }

    /** Without arrays of variable length, there is nothing to save or restore. */
    private boolean hasStack() {
        return code.module().requirements().allows(Op.SaveMemoryINTEL);
    }

    private @Nullable Id compute(Instruction call) {
        if (!IntrinsicTable.translates(call) || call.argumentCount() == 0) {
            throw new Unsupported("SPIR-V for OpenCL has no counterpart of " + call.callee());
        }
        frame.legality().require(call.type());
        frame.legality().require(call.operand(0).type());
        if (call.type().scalar() == Type.I1 || call.operand(0).type().scalar() == Type.I1) {
            throw new Unsupported("SPIR-V has no counterpart of " + call.callee() + " on booleans");
        }
        OpenClStd extended = IntrinsicTable.extended(call);
        if (extended != null) {
            return extended(call, extended);
        }
        SpirvType type = frame.typeOf(call);
        Id first = argument(call, 0);
        return switch (call.intrinsic()) {
            case CTPOP -> code.value(Op.BitCount, type, first);
            case SCMP -> order(call, Op.SLessThanEqual, Op.SLessThan);
            case UCMP -> order(call, Op.ULessThanEqual, Op.ULessThan);
            case FPTOSI_SAT, FPTOUI_SAT -> {
                Id result = code.value(call.is(Intrinsic.FPTOSI_SAT) ? Op.ConvertFToS : Op.ConvertFToU, type, first);
                code.module().decorate(result.number(), Decoration.SaturatedConversion);
                yield result;
            }
            case FREXP -> twoResults(call, OpenClStd.frexp);
            case MODF -> twoResults(call, OpenClStd.modf);
            case SINCOS -> twoResults(call, OpenClStd.sincos);
            case UADD_WITH_OVERFLOW -> withOverflow(call, Op.IAddCarry);
            case USUB_WITH_OVERFLOW -> withOverflow(call, Op.ISubBorrow);
            case UMUL_WITH_OVERFLOW -> withOverflow(call, Op.UMulExtended);
            default -> signedProduct(call);
        };
    }

    private Id extended(Instruction call, OpenClStd op) {
        SpirvType type = frame.typeOf(call);
        if (op == OpenClStd.length && call.operand(0) instanceof Instruction difference && difference.is(Opcode.FSUB)) {
            return code.extended(OpenClStd.distance, type, argument(difference, 0), argument(difference, 1));
        }
        Id[] operands = new Id[op.operands().size()];
        if (call.argumentCount() < operands.length) {
            throw new Unsupported(call.callee() + " takes " + operands.length + " arguments");
        }
        for (int index = 0; index < operands.length; index++) {
            operands[index] = argument(call, index);
        }
        if (op == OpenClStd.pown || op == OpenClStd.ldexp) {
            operands[1] = code.splat(exponent(operands[1]), type.lanes());
        }
        return code.extended(op, type, operands);
    }

    /** An exponent as 32 bits. Beyond those every result is zero or infinite, so a wider one saturates. */
    private Id exponent(Id given) {
        SpirvType type = code.types().i32().times(given.type().lanes());
        if (given.type() == type) {
            return given;
        }
        Id exponent = code.value(Op.SConvert, type, given);
        code.module().decorate(exponent.number(), Decoration.SaturatedConversion);
        return exponent;
    }

    /** The three-way comparison: -1, 0 or 1. */
    private Id order(Instruction call, Op atMost, Op less) {
        SpirvType type = frame.typeOf(call);
        Id isAtMost = code.test(atMost, argument(call, 0), argument(call, 1));
        Id isLess = code.test(less, argument(call, 0), argument(call, 1));
        return code.select(
                isAtMost, code.widen(isLess, type, -1), code.constants().number(type, 1));
    }

    /** The extended instruction returns the first result and stores the second. */
    private @Nullable Id twoResults(Instruction call, OpenClStd op) {
        SpirvType pair = frame.typeOf(call);
        SpirvType stored =
                op == OpenClStd.frexp ? code.types().i32().times(pair.element(0).lanes()) : pair.element(1);
        Id slot = code.variable(stored, null);
        Id first = code.extended(op, pair.element(0), argument(call, 0), slot);
        Id second = code.value(Op.Load, stored, slot);
        return pair(call, first, stored == pair.element(1) ? second : code.value(Op.SConvert, pair.element(1), second));
    }

    /** An unsigned result has overflowed if its upper half is not zero. */
    private @Nullable Id withOverflow(Instruction call, Op op) {
        Id left = argument(call, 0);
        Id right = argument(call, 1);
        SpirvType type = left.type();
        if (!code.module().environment().translatorCompatible()) {
            Id wide = code.value(op, code.types().struct(List.of(type, type), "", false), left, right);
            return pair(call, code.extract(wide, 0), code.truth(code.extract(wide, 1)));
        }
        return switch (op) {
            case IAddCarry -> {
                Id sum = code.binary(Op.IAdd, left, right);
                yield pair(call, sum, code.test(Op.ULessThan, sum, left));
            }
            case ISubBorrow -> pair(call, code.binary(Op.ISub, left, right), code.test(Op.ULessThan, left, right));
            default -> {
                Id product = code.binary(Op.IMul, left, right);
                yield pair(call, product, code.truth(code.extended(OpenClStd.u_mul_hi, type, left, right)));
            }
        };
    }

    /** A signed product has overflowed if its upper half is not the lower half's sign. */
    private @Nullable Id signedProduct(Instruction call) {
        Id low = code.binary(Op.IMul, argument(call, 0), argument(call, 1));
        Id high = code.extended(OpenClStd.s_mul_hi, low.type(), argument(call, 0), argument(call, 1));
        Id sign = code.binary(Op.ShiftRightArithmetic, low, low.type().bits() - 1);
        return pair(call, low, code.test(Op.INotEqual, high, sign));
    }

    /** Hands two results straight to those who extract them, and builds the struct only if others use it. */
    private @Nullable Id pair(Instruction call, Id first, Id second) {
        boolean isUsedWhole = false;
        for (Instruction user : call.users()) {
            if (user.is(Opcode.EXTRACTVALUE)) {
                frame.define(user, user.indices()[0] == 0 ? first : second);
            } else {
                isUsedWhole = true;
            }
        }
        return isUsedWhole ? code.pair(frame.typeOf(call), first, second) : null;
    }

    private Id argument(Instruction call, int index) {
        return frame.value(call.operand(index));
    }
}
