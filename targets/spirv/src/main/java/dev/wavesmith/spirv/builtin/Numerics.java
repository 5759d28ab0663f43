package dev.wavesmith.spirv.builtin;

import dev.wavesmith.builtins.Builtin;
import dev.wavesmith.builtins.Builtin.Family;
import dev.wavesmith.builtins.Overload;
import dev.wavesmith.builtins.Overload.Precision;
import dev.wavesmith.spirv.assemble.Id;
import dev.wavesmith.spirv.assemble.SpirvCode;
import dev.wavesmith.spirv.assemble.SpirvType;
import dev.wavesmith.spirv.grammar.Capability;
import dev.wavesmith.spirv.grammar.Op;
import dev.wavesmith.spirv.grammar.OpenClStd;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The functions on numbers. Most are the extended instruction of the same name; a few are core instructions. */
final class Numerics {
    private Numerics() {}

    static @Nullable Id lower(BuiltinCall call, Overload overload) {
        SpirvType type = call.argument(0).type();
        call.expect(type.holdsFloats() || type.holdsIntegers() || type.holdsBooleans());
        return switch (overload.builtin()) {
            case ALL -> testSigns(call, Op.All);
            case ANY -> testSigns(call, Op.Any);
            case DOT -> dot(call);
            default -> ExtendedInstructions.lower(call, extended(overload, type.holdsFloats()));
        };
    }

    private static OpenClStd extended(Overload overload, boolean isFloat) {
        Builtin builtin = overload.builtin();
        if (isFloat && (builtin == Builtin.CLAMP || builtin == Builtin.MAX || builtin == Builtin.MIN)) {
            return builtin == Builtin.CLAMP
                    ? OpenClStd.fclamp
                    : builtin == Builtin.MAX ? OpenClStd.fmax : OpenClStd.fmin;
        }
        String name = overload.precision() == Precision.FULL
                ? builtin.name()
                : overload.precision().name() + '_' + builtin.name();
        name = name.toLowerCase(Locale.ROOT);
        OpenClStd op = ExtendedInstructions.named(name);
        if (op == null && (builtin.family() == Family.INTEGER || builtin.family() == Family.COMMON)) {
            op = ExtendedInstructions.named((overload.isUnsigned(0) ? "u_" : "s_") + name);
        }
        return Objects.requireNonNull(op);
    }

    /** {@code any} and {@code all} look at the sign bit of each lane. */
    private static Id testSigns(BuiltinCall call, Op reduction) {
        SpirvCode code = call.code();
        Id lanes = call.argument(0);
        call.expect(!lanes.type().holdsFloats());
        if (lanes.type().holdsIntegers()) {
            lanes = code.test(Op.SLessThan, lanes, call.constants().zero(lanes.type()));
        }
        return call.fromBooleans(
                lanes.type().isVector() ? code.value(reduction, call.types().bool(), lanes) : lanes);
    }

    private static @Nullable Id dot(BuiltinCall call) {
        SpirvCode code = call.code();
        SpirvType type = call.argument(0).type();
        Id right = call.argument(1, type);
        if (type.holdsBfloats()) {
            call.requirements().require(Capability.BFloat16DotProductKHR);
        }
        if (type.holdsFloats()) {
            return code.value(type.isVector() ? Op.Dot : Op.FMul, type.scalar(), call.argument(0), right);
        }
        if (call.requirements().allows(Op.SDot)) {
            return DotProductBuiltins.lower(call);
        }
        call.expect(type.isVector() && type.holdsIntegers() && call.resultType().is(Op.TypeInt));
        Id products = code.binary(Op.IMul, widened(call, 0), widened(call, 1));
        Id sum = code.extract(products, 0);
        for (int lane = 1; lane < type.lanes(); lane++) {
            sum = code.binary(Op.IAdd, sum, code.extract(products, lane));
        }
        return sum;
    }

    private static Id widened(BuiltinCall call, int index) {
        Id vector = call.argument(index);
        SpirvType wide = call.resultType().times(vector.type().lanes());
        Op extension = call.signature().isUnsigned(index) ? Op.UConvert : Op.SConvert;
        return vector.type() == wide ? vector : call.code().value(extension, wide, vector);
    }

    static Id compare(BuiltinCall call, Builtin builtin) {
        Op op = switch (builtin) {
            case ISEQUAL -> Op.FOrdEqual;
            case ISNOTEQUAL -> Op.FUnordNotEqual;
            case ISGREATER -> Op.FOrdGreaterThan;
            case ISGREATEREQUAL -> Op.FOrdGreaterThanEqual;
            case ISLESS -> Op.FOrdLessThan;
            case ISLESSEQUAL -> Op.FOrdLessThanEqual;
            case ISLESSGREATER -> Op.FOrdNotEqual;
            case ISORDERED -> Op.Ordered;
            case ISUNORDERED -> Op.Unordered;
            case ISFINITE -> Op.IsFinite;
            case ISINF -> Op.IsInf;
            case ISNAN -> Op.IsNan;
            case ISNORMAL -> Op.IsNormal;
            case SIGNBIT -> Op.SignBitSet;
            default -> throw new IllegalArgumentException(builtin + " is no comparison");
        };
        Id[] operands = call.argumentsFrom(0);
        call.expect(operands[0].type().holdsFloats() && operands[0].type() == operands[operands.length - 1].type());
        return call.fromBooleans(call.code().test(op, operands));
    }
}
