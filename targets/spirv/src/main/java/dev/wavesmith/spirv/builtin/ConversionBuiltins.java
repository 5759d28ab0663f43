package dev.wavesmith.spirv.builtin;

import dev.wavesmith.builtins.Overload;
import dev.wavesmith.builtins.Overload.Rounding;
import dev.wavesmith.spirv.assemble.Id;
import dev.wavesmith.spirv.assemble.ModuleBuilder;
import dev.wavesmith.spirv.assemble.SpirvType;
import dev.wavesmith.spirv.grammar.Decoration;
import dev.wavesmith.spirv.grammar.Enumerants.FPRoundingMode;
import dev.wavesmith.spirv.grammar.Op;
import org.jspecify.annotations.Nullable;

/** The {@code convert_*} functions: a conversion instruction, decorated with its saturation and rounding. */
final class ConversionBuiltins {
    private ConversionBuiltins() {}

    static Id convert(BuiltinCall call, Overload overload) {
        Id value = call.argument(0);
        SpirvType from = value.type();
        SpirvType to = call.resultType();
        boolean fromUnsigned = overload.isUnsigned(0);
        boolean toUnsigned = overload.element().isUnsigned();
        call.expect(from.lanes() == to.lanes() && isNumber(from) && isNumber(to));
        if (from.holdsIntegers() && to.holdsIntegers()) {
            if (overload.saturates() && fromUnsigned != toUnsigned) {
                return call.code().value(fromUnsigned ? Op.SatConvertUToS : Op.SatConvertSToU, to, value);
            }
            boolean saturates = overload.saturates() && to.bits() < from.bits();
            return from == to ? value : emit(call, fromUnsigned ? Op.UConvert : Op.SConvert, saturates, null);
        }
        FPRoundingMode rounding = roundingMode(overload.rounding());
        if (to.holdsIntegers()) {
            return emit(call, toUnsigned ? Op.ConvertFToU : Op.ConvertFToS, overload.saturates(), rounding);
        }
        if (from.holdsIntegers()) {
            return emit(call, fromUnsigned ? Op.ConvertUToF : Op.ConvertSToF, false, rounding);
        }
        return from == to ? value : emit(call, Op.FConvert, false, rounding);
    }

    static Id emit(BuiltinCall call, Op op, boolean saturates, @Nullable FPRoundingMode rounding) {
        Id result = call.code().value(op, call.resultType(), call.argument(0));
        ModuleBuilder module = call.code().module();
        if (saturates) {
            module.decorate(result.number(), Decoration.SaturatedConversion);
        }
        if (rounding != null) {
            module.decorate(result.number(), Decoration.FPRoundingMode, rounding);
        }
        return result;
    }

    static @Nullable FPRoundingMode roundingMode(Rounding rounding) {
        return switch (rounding) {
            case DEFAULT -> null;
            case NEAREST_EVEN -> FPRoundingMode.RTE;
            case TOWARD_ZERO -> FPRoundingMode.RTZ;
            case UPWARD -> FPRoundingMode.RTP;
            case DOWNWARD -> FPRoundingMode.RTN;
        };
    }

    private static boolean isNumber(SpirvType type) {
        return type.holdsIntegers() || type.holdsFloats();
    }
}
