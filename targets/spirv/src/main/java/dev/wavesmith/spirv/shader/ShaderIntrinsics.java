package dev.wavesmith.spirv.shader;

import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Type;
import dev.wavesmith.spirv.assemble.Id;
import dev.wavesmith.spirv.assemble.SpirvCode;
import dev.wavesmith.spirv.assemble.Unsupported;
import dev.wavesmith.spirv.grammar.GlslStd;
import dev.wavesmith.spirv.grammar.Op;
import dev.wavesmith.spirv.mapping.Legality;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The intrinsics, on scalars, that shaders have instructions for. */
public final class ShaderIntrinsics {
    private final ShaderValues values;
    private final SpirvCode code;

    ShaderIntrinsics(ShaderValues values) {
        this.values = values;
        this.code = values.code();
    }

    /** Whether a call needs no lowering. */
    public static boolean translates(Instruction call) {
        Type type = call.type();
        return extended(call.intrinsic(), type) != null && type != Type.I1 && Legality.CORE.isLegal(type);
    }

    private static @Nullable GlslStd extended(Intrinsic intrinsic, Type type) {
        GlslStd approximation = switch (intrinsic) {
            case SIN -> GlslStd.Sin;
            case COS -> GlslStd.Cos;
            case EXP -> GlslStd.Exp;
            case EXP2 -> GlslStd.Exp2;
            case LOG -> GlslStd.Log;
            case LOG2 -> GlslStd.Log2;
            default -> null;
        };
        return switch (intrinsic) {
            case ABS -> GlslStd.SAbs;
            case SMIN -> GlslStd.SMin;
            case SMAX -> GlslStd.SMax;
            case UMIN -> GlslStd.UMin;
            case UMAX -> GlslStd.UMax;
            case FABS -> GlslStd.FAbs;
            case FLOOR -> GlslStd.Floor;
            case CEIL -> GlslStd.Ceil;
            case TRUNC -> GlslStd.Trunc;
            case RINT, NEARBYINT, ROUNDEVEN -> GlslStd.RoundEven;
            case SQRT -> GlslStd.Sqrt;
            case FMA, FMULADD -> GlslStd.Fma;
            case MINNUM -> GlslStd.NMin;
            case MAXNUM -> GlslStd.NMax;
            default -> type == Type.DOUBLE ? null : approximation;
        };
    }

    @Nullable
    Id translate(Instruction call) {
        return switch (call.intrinsic()) {
            // Vulkan cannot stop a kernel, and a trap is followed by code that is unreachable or harmless.
            case TRAP, DEBUGTRAP, UBSANTRAP -> null;
            case CTPOP -> code.value(Op.BitCount, values.typeOf(call), values.value(call.operand(0)));
            // Both searches give -1 for zero.
            case CTLZ -> code.binary(Op.ISub, code.constants().i32(Integer.SIZE - 1), apply(GlslStd.FindUMsb, call));
            case CTTZ ->
                code.extended(
                        GlslStd.UMin,
                        values.typeOf(call),
                        apply(GlslStd.FindILsb, call),
                        code.constants().i32(Integer.SIZE));
            default -> {
                GlslStd op = extended(call.intrinsic(), call.type());
                if (op == null) {
                    throw new Unsupported("Vulkan has no counterpart of " + call.callee());
                }
                yield apply(op, call);
            }
        };
    }

    Id apply(GlslStd op, Instruction call) {
        Id[] operands = new Id[op.operands().size()];
        Arrays.setAll(operands, index -> values.value(call.operand(index)));
        return code.extended(op, values.typeOf(call), operands);
    }
}
