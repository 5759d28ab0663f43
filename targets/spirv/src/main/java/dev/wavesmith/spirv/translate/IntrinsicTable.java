package dev.wavesmith.spirv.translate;

import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Type;
import dev.wavesmith.spirv.assemble.SpirvEnvironment;
import dev.wavesmith.spirv.grammar.Extension;
import dev.wavesmith.spirv.grammar.OpenClStd;
import dev.wavesmith.spirv.mapping.Legality;
import org.jspecify.annotations.Nullable;

/** Which intrinsics the translator knows. Legalization expands the others. */
public final class IntrinsicTable {
    private static final String TARGET_PREFIX = "llvm.spv.";

    private IntrinsicTable() {}

    /** Whether an intrinsic is an instruction of an extension that is enabled. */
    public static boolean isInExtension(Instruction call, SpirvEnvironment environment) {
        return switch (call.intrinsic()) {
                    case ASSUME, EXPECT ->
                        environment.has(Extension.SPV_KHR_expect_assume)
                                && call.bundles().isEmpty();
                    case ARITHMETIC_FENCE -> environment.has(Extension.SPV_EXT_arithmetic_fence);
                    case BITREVERSE ->
                        environment.has(Extension.SPV_KHR_bit_instructions)
                                && call.type().scalar() != Type.I1;
                    default -> false;
                }
                && Legality.CORE.hasLegalTypes(call);
    }

    public static boolean translates(Instruction call) {
        return extended(call) != null
                || switch (call.intrinsic()) {
                    case CTPOP, SCMP, UCMP, FPTOSI_SAT, FPTOUI_SAT, FREXP, MODF, SINCOS -> true;
                    case UADD_WITH_OVERFLOW, USUB_WITH_OVERFLOW, UMUL_WITH_OVERFLOW, SMUL_WITH_OVERFLOW -> true;
                    default -> false;
                };
    }

    /** The extended instruction that computes an intrinsic from its leading arguments, or null. */
    static @Nullable OpenClStd extended(Instruction call) {
        return switch (call.intrinsic()) {
            case ABS -> OpenClStd.s_abs;
            case CTLZ -> OpenClStd.clz;
            case CTTZ -> OpenClStd.ctz;
            case SMAX -> OpenClStd.s_max;
            case SMIN -> OpenClStd.s_min;
            case UMAX -> OpenClStd.u_max;
            case UMIN -> OpenClStd.u_min;
            case SADD_SAT -> OpenClStd.s_add_sat;
            case UADD_SAT -> OpenClStd.u_add_sat;
            case SSUB_SAT -> OpenClStd.s_sub_sat;
            case USUB_SAT -> OpenClStd.u_sub_sat;
            case FABS -> OpenClStd.fabs;
            case COPYSIGN -> OpenClStd.copysign;
            case SQRT -> OpenClStd.sqrt;
            case FLOOR -> OpenClStd.floor;
            case CEIL -> OpenClStd.ceil;
            case TRUNC -> OpenClStd.trunc;
            case RINT, NEARBYINT, ROUNDEVEN -> OpenClStd.rint;
            case ROUND -> OpenClStd.round;
            case SIN -> OpenClStd.sin;
            case COS -> OpenClStd.cos;
            case TAN -> OpenClStd.tan;
            case ASIN -> OpenClStd.asin;
            case ACOS -> OpenClStd.acos;
            case ATAN -> OpenClStd.atan;
            case ATAN2 -> OpenClStd.atan2;
            case SINH -> OpenClStd.sinh;
            case COSH -> OpenClStd.cosh;
            case TANH -> OpenClStd.tanh;
            case EXP -> OpenClStd.exp;
            case EXP2 -> OpenClStd.exp2;
            case EXP10 -> OpenClStd.exp10;
            case LOG -> OpenClStd.log;
            case LOG2 -> OpenClStd.log2;
            case LOG10 -> OpenClStd.log10;
            case POW -> OpenClStd.pow;
            case POWI -> OpenClStd.pown;
            case LDEXP -> OpenClStd.ldexp;
            case FMA, FMULADD -> OpenClStd.fma;
            case MINNUM, MINIMUMNUM -> OpenClStd.fmin;
            case MAXNUM, MAXIMUMNUM -> OpenClStd.fmax;
            default ->
                call.intrinsic() == Intrinsic.UNKNOWN ? ofTarget(call.callee().name()) : null;
        };
    }

    /** LLVM's own intrinsics for SPIR-V, such as {@code llvm.spv.length.f32}. */
    private static @Nullable OpenClStd ofTarget(String name) {
        int end = name.indexOf('.', TARGET_PREFIX.length());
        if (!name.startsWith(TARGET_PREFIX) || end < 0) {
            return null;
        }
        return switch (name.substring(TARGET_PREFIX.length(), end)) {
            case "cross" -> OpenClStd.cross;
            case "degrees" -> OpenClStd.degrees;
            case "distance" -> OpenClStd.distance;
            case "length" -> OpenClStd.length;
            case "lerp" -> OpenClStd.mix;
            case "normalize" -> OpenClStd.normalize;
            case "radians" -> OpenClStd.radians;
            case "rsqrt" -> OpenClStd.rsqrt;
            case "smoothstep" -> OpenClStd.smoothstep;
            case "step" -> OpenClStd.step;
            case "nclamp" -> OpenClStd.fclamp;
            case "sclamp" -> OpenClStd.s_clamp;
            case "uclamp" -> OpenClStd.u_clamp;
            default -> null;
        };
    }
}
